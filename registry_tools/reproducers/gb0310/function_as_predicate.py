# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Giving `torch.cond` a function as the predicate.

The predicate has to be a value: a Python constant, a comparison of sizes, or a tensor with one
element. Unlike the condition of `torch.while_loop`, it is never called, so this fails in eager too.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    return torch.cond(lambda x: x.sum() > 0, lambda x: x * 2, lambda x: x - 1, (x,))


result = rescale(torch.ones(3))
