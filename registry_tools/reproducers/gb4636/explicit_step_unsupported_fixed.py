"""Remove the call.

It does nothing in eager, so only the amount of code that is compiled changes.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    y = x * 2
    y = y.relu()
    return y + 1


result = rescale(torch.ones(3))
