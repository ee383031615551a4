# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Declare one dtype for each output.

An output that is not a tensor needs `None` in its place.
"""

import torch


class Add(torch.autograd.Function):
    @staticmethod
    def forward(ctx, a, b):
        ctx.set_output_grad_dtype(torch.float32)
        return a + b

    @staticmethod
    def backward(ctx, grad):
        return grad, grad


@torch.compile(backend="eager")
def add(a, b):
    return Add.apply(a, b)


result = add(torch.ones(3, requires_grad=True), torch.ones(3))
