# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Giving `torch.cond` a bare tensor as its operands.

The operands are unpacked into the branch's arguments, so even a single one goes in a tuple. Writing
`(x)` for `(x,)` has the same effect, and both fail in eager too.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    return torch.cond(x.sum() > 0, lambda x: x * 2, lambda x: x - 1, x)


result = rescale(torch.ones(3))
