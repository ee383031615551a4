# /// script
# [tool.regtool]
# outcome = "compiled"
# compiles = 2
# ///
"""Calling again with a new shape.

The first graph is specialised to size 3, so size 4 fails its guard and compiles a second. That one
treats the size that changed as dynamic, and size 5 reuses it. Run with `TORCH_LOGS=recompiles` to
see which guard failed.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    return x * 2


double(torch.ones(3))
double(torch.ones(4))
result = double(torch.ones(5))
