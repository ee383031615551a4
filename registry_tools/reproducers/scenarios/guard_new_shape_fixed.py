# /// script
# [tool.regtool]
# compiles = 1
# ///
"""Ask for dynamic sizes from the start.

One graph then takes every size but 0 and 1, and may be a little slower than one for a fixed size.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def double(x):
    return x * 2


double(torch.ones(3))
double(torch.ones(4))
result = double(torch.ones(5))
