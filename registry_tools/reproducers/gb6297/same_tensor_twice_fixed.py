"""Pass a clone as the second input.

Autograd adds both gradients back into `x` through the clone. The price is one copy of the tensor,
unless the backend removes it.
"""

import torch


class Multiply(torch.autograd.Function):
    @staticmethod
    def forward(ctx, a, b):
        ctx.save_for_backward(a, b)
        return a * b

    @staticmethod
    def backward(ctx, grad):
        a, b = ctx.saved_tensors
        return grad * b, grad * a


@torch.compile(backend="eager")
def square(x):
    return Multiply.apply(x, x.clone())


x = torch.tensor([1.0, 2.0], requires_grad=True)
result = torch.autograd.grad(square(x).sum(), x)
