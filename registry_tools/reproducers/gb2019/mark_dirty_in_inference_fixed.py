"""Compute the result out of place.

There is then nothing to mark. It takes one more tensor of memory, and the input is no longer
changed.
"""

import torch


class Double(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x * 2

    @staticmethod
    def backward(ctx, grad):
        return grad * 2


@torch.compile(backend="eager")
def activate(x):
    return Double.apply(x + 1)


result = activate(torch.ones(3))
