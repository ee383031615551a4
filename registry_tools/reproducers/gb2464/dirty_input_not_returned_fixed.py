"""Return the tensor that was marked.

The output is then the input itself. If a copy is needed, clone it after `apply`.
"""

import torch


class DoubleInPlace(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        x.mul_(2)
        ctx.mark_dirty(x)
        return x

    @staticmethod
    def backward(ctx, grad):
        return grad * 2


@torch.compile(backend="eager")
def double(x):
    return DoubleInPlace.apply(x + 1)


result = double(torch.ones(3, requires_grad=True))
