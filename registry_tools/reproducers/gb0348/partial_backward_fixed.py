"""Write `backward` as an ordinary static method.

It can still call the shared helper, so the only price is two more lines.
"""

import torch


def scale_gradient(ctx, grad, factor):
    return grad * factor


class ReverseGradient(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x.clone()

    @staticmethod
    def backward(ctx, grad):
        return scale_gradient(ctx, grad, factor=-1.0)


@torch.compile(backend="eager")
def reverse(x):
    return ReverseGradient.apply(x)


x = torch.ones(3, requires_grad=True)
result = torch.autograd.grad(reverse(x).sum(), x)
