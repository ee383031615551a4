# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Returning a dynamic size from a `torch.cond` branch.

A branch may return a constant integer, but not a symbolic one. So this compiles with static shapes
and fails with `dynamic=True`, or once a new input size has made the dimension dynamic.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def mean_of_kept(x):
    total, count = torch.cond(
        x[0] > 0, lambda x: (x.sum(), len(x)), lambda x: (x[1:].sum(), len(x) - 1), (x,)
    )
    return total / count


result = mean_of_kept(torch.ones(4))
