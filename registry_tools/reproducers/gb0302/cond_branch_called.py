# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Giving `torch.cond` the results of its branches instead of functions.

`torch.cond` looks like `torch.where`, but it takes two functions so that it can run only one of
them. The call fails in eager too.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    return torch.cond(x.sum() > 0, x * 2, x - 1)


result = rescale(torch.ones(3))
