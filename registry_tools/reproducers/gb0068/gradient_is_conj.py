"""Calling `torch.Tensor.is_conj` on the gradient in a custom `backward`.

`backward` is traced before the real gradient exists, so Dynamo cannot know whether that will be a
lazily conjugated view. This id is for a call that skips the attribute lookup on the tensor;
`grad.is_conj()` is stopped one step earlier, as GB0102.
"""

import torch


class Double(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x * 2

    @staticmethod
    def backward(ctx, grad):
        if torch.Tensor.is_conj(grad):
            grad = grad.resolve_conj()
        return grad * 2


@torch.compile(backend="eager")
def total(x):
    return Double.apply(x).sum()


x = torch.ones(3, requires_grad=True)
total(x).backward()
result = x.grad
