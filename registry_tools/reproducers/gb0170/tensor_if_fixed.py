"""Compute both sides, and let `torch.where` pick.

The choice becomes an operation in the graph. Both sides now run at every call, so where one is
expensive, or not safe to run on the other's data, use `torch.cond` instead.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    return torch.where(x.sum() > 0, x * 2, x - 1)


result = rescale(torch.ones(3))
