# /// script
# dependencies = ["torch>=2.10,<2.11"]
# ///
"""Building an autograd function's `backward` with `functools.partial`.

Autograd accepts any callable, but Dynamo traces `backward` only when it is a Python function or
method.
"""

import functools

import torch


def scale_gradient(ctx, grad, factor):
    return grad * factor


class ReverseGradient(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x.clone()

    backward = staticmethod(functools.partial(scale_gradient, factor=-1.0))


@torch.compile(backend="eager")
def reverse(x):
    return ReverseGradient.apply(x)


x = torch.ones(3, requires_grad=True)
result = torch.autograd.grad(reverse(x).sum(), x)
