# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Declaring more gradient dtypes than `forward` has outputs.

`ctx.set_output_grad_dtype` counts outputs, not inputs. Dynamo gives the call back to Python so
that autograd can raise its own error, as it does in eager.
"""

import torch


class Add(torch.autograd.Function):
    @staticmethod
    def forward(ctx, a, b):
        ctx.set_output_grad_dtype(torch.float32, torch.float32)
        return a + b

    @staticmethod
    def backward(ctx, grad):
        return grad, grad


@torch.compile(backend="eager")
def add(a, b):
    return Add.apply(a, b)


result = add(torch.ones(3, requires_grad=True), torch.ones(3))
