"""Reading the incoming gradient's `layout` in a custom `backward`.

Dynamo traces `backward` together with `forward`, using a guess for the gradient. It refuses
`layout`, `is_neg`, `is_conj` and `is_pinned` there, because the real gradient may differ from the
guess in each of them.
"""

import torch


class Double(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x * 2

    @staticmethod
    def backward(ctx, grad):
        if grad.layout != torch.strided:
            grad = grad.to_dense()
        return grad * 2


@torch.compile(backend="eager")
def total(x):
    return Double.apply(x).sum()


x = torch.ones(3, requires_grad=True)
total(x).backward()
result = x.grad
