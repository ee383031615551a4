"""Call `resolve_conj` without the test.

It copies only a tensor whose conjugate bit is set, so leaving the test out costs nothing.
"""

import torch


class Double(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x * 2

    @staticmethod
    def backward(ctx, grad):
        grad = grad.resolve_conj()
        return grad * 2


@torch.compile(backend="eager")
def total(x):
    return Double.apply(x).sum()


x = torch.ones(3, requires_grad=True)
total(x).backward()
result = x.grad
