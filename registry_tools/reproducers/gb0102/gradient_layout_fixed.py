"""Convert the gradient without asking for its layout.

`to_dense` leaves a dense tensor as it is, so the test is not needed. The backward graph is still
traced for a dense gradient.
"""

import torch


class Double(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x * 2

    @staticmethod
    def backward(ctx, grad):
        grad = grad.to_dense()
        return grad * 2


@torch.compile(backend="eager")
def total(x):
    return Double.apply(x).sum()


x = torch.ones(3, requires_grad=True)
total(x).backward()
result = x.grad
