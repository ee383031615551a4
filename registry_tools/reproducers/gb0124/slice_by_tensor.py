# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# example-of = ["shape:slices !call:item|int|float|bool"]
# mended-by = "capture_scalar_outputs"
# ///
"""Slicing with a bound that is a tensor.

A slice needs Python integers, so Dynamo calls `.item()` for you, and the message names a call that
is not in your code. It is common with cache positions and sequence lengths.
"""

import torch


@torch.compile(backend="eager")
def mean_so_far(cache, length):
    return cache[:length].mean()


x = torch.arange(8.0, requires_grad=True)
y = mean_so_far(x, torch.tensor(3))
result = y, torch.autograd.grad(y.sum(), x)
