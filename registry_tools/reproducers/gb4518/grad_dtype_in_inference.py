# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Calling `ctx.set_output_grad_dtype` when no input needs a gradient.

With nothing to differentiate, Dynamo inlines `forward` with a stand-in `ctx` that has no node in
the graph, and so nowhere to record the dtype. A function that compiles in training can therefore
break in evaluation.
"""

import torch


class ToHalf(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.set_output_grad_dtype(torch.float32)
        return x.half()

    @staticmethod
    def backward(ctx, grad):
        return grad


@torch.compile(backend="eager")
def compress(x):
    return ToHalf.apply(x)


result = compress(torch.ones(3))
