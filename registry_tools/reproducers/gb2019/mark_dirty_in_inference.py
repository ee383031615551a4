# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Calling `ctx.mark_dirty` when no input needs a gradient.

With nothing to differentiate, Dynamo inlines `forward` with a stand-in `ctx` that cannot record
the mark. An in-place function that compiles in training can therefore break in evaluation.
"""

import torch


class DoubleInPlace(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.mark_dirty(x)
        return x.mul_(2)

    @staticmethod
    def backward(ctx, grad):
        return grad * 2


@torch.compile(backend="eager")
def activate(x):
    return DoubleInPlace.apply(x + 1)


result = activate(torch.ones(3))
