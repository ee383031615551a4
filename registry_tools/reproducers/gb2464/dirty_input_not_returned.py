# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Marking an input as dirty in an `autograd.Function` without returning it.

Autograd records an in-place change by making the changed tensor an output of the function. If
`forward` returns something else there is nowhere to attach that history, and the call fails in
eager too.
"""

import torch


class DoubleInPlace(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        x.mul_(2)
        ctx.mark_dirty(x)
        return x.clone()

    @staticmethod
    def backward(ctx, grad):
        return grad * 2


@torch.compile(backend="eager")
def double(x):
    return DoubleInPlace.apply(x + 1)


result = double(torch.ones(3, requires_grad=True))
