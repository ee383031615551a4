# /// script
# [tool.regtool]
# outcome = "compiled"
# compiles = 3
# ///
"""Calling with a new shape, and then with a new dtype.

The new shape costs a second compile, whose graph takes other sizes too. A dtype never becomes
dynamic in that way, so `float64` costs a third.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    return x * 2


double(torch.ones(3))
double(torch.ones(4))
result = double(torch.ones(4, dtype=torch.float64))
