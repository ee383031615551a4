# /// script
# [tool.regtool]
# example-of = ["call:math.*"]
# ///
"""Passing a tensor to a function of `math`.

`math.sqrt` takes a Python float, so the tensor's value has to be read out, although no `.item()`
is in sight. `math.isnan(loss)` is the same case.
"""

import math

import torch


@torch.compile(backend="eager")
def pool(tokens, mask):
    return (tokens * mask).sum() / math.sqrt(mask.sum())


result = pool(torch.arange(3.0), torch.tensor([1.0, 1.0, 0.0]))
