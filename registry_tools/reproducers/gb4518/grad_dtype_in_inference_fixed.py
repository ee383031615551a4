# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Declare the dtype only when a gradient is wanted.

`ctx.needs_input_grad` is a constant while tracing, so the test adds nothing to the graph. Dynamo
derives it from `requires_grad` alone: under `torch.no_grad()`, detach the input as well.
"""

import torch


class ToHalf(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        if ctx.needs_input_grad[0]:
            ctx.set_output_grad_dtype(torch.float32)
        return x.half()

    @staticmethod
    def backward(ctx, grad):
        return grad


@torch.compile(backend="eager")
def compress(x):
    return ToHalf.apply(x)


result = compress(torch.ones(3))
