"""Rename `vjp` to `backward`.

The two mean the same to autograd, which does not allow both on one class.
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
def double(x):
    return Double.apply(x)


x = torch.ones(3, requires_grad=True)
result = torch.autograd.grad(double(x).sum(), x)
