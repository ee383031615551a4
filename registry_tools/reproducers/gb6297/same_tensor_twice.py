# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Passing one tensor as two inputs of a custom autograd function.

Dynamo turns the inputs of `forward` into inputs of a subgraph, one for each distinct tensor, so
the two gradients that `backward` returns would have to share one slot. Self-attention style calls
such as `apply(x, x)` meet it, and only when a gradient is needed.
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
    return Multiply.apply(x, x)


x = torch.tensor([1.0, 2.0], requires_grad=True)
result = torch.autograd.grad(square(x).sum(), x)
