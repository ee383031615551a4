"""Select the element with a tensor operation.

`take` needs no subscript, and the index never has to become a Python number.
"""

import torch

torch._dynamo.config._autograd_backward_strict_mode_banned_ops.append("__getitem__")


class ScaleByPeak(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x.clone()

    @staticmethod
    def backward(ctx, grad):
        return grad / grad.take(grad.argmax())


@torch.compile(backend="eager")
def scale(x):
    return ScaleByPeak.apply(x)


x = torch.ones(3, requires_grad=True)
result = torch.autograd.grad(scale(x), x, torch.tensor([1.0, 4.0, 2.0]))
