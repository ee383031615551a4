"""Training through an autograd function that also defines `jvp`.

Dynamo captures only `forward` and `backward`, so the forward-mode rule would be lost. Having the
method is enough to break once an input needs a gradient, even if forward mode is never used.
"""

import torch


class Double(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x * 2

    @staticmethod
    def backward(ctx, grad):
        return grad * 2

    @staticmethod
    def jvp(ctx, tangent):
        return tangent * 2


@torch.compile(backend="eager")
def double(x):
    return Double.apply(x)


x = torch.ones(3, requires_grad=True)
result = torch.autograd.grad(double(x).sum(), x)
