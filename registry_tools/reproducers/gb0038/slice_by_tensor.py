# /// script
# dependencies = ["torch<2.10"]
# ///
"""Slicing with a bound that is a tensor.

The bound decides the shape of the result, and its value is not known while tracing. It is common
with cache positions and sequence lengths.
"""

import torch


@torch.compile(backend="eager")
def mean_so_far(cache, length):
    return cache[:length].mean()


x = torch.arange(8.0, requires_grad=True)
y = mean_so_far(x, torch.tensor(3))
result = y, torch.autograd.grad(y.sum(), x)
