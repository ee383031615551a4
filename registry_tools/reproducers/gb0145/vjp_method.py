"""Naming an autograd function's gradient method `vjp`.

Autograd treats `vjp` as another name for `backward`, but Dynamo traces only `backward`. The break
appears only when an input needs a gradient.
"""

import torch


class Double(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x * 2

    @staticmethod
    def vjp(ctx, grad):
        return grad * 2


@torch.compile(backend="eager")
def double(x):
    return Double.apply(x)


x = torch.ones(3, requires_grad=True)
result = torch.autograd.grad(double(x).sum(), x)
