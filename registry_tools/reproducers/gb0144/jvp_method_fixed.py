# /// script
# [tool.regtool]
# changes = "Forward-mode differentiation of `Double` is now an error."
# ///
"""Move `jvp` to a subclass that compiled code does not use.

Code that needs forward mode must call the subclass, outside `torch.compile`.
"""

import torch


class Double(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x * 2

    @staticmethod
    def backward(ctx, grad):
        return grad * 2


class DoubleWithJvp(Double):
    @staticmethod
    def jvp(ctx, tangent):
        return tangent * 2


@torch.compile(backend="eager")
def double(x):
    return Double.apply(x)


x = torch.ones(3, requires_grad=True)
result = torch.autograd.grad(double(x).sum(), x)
