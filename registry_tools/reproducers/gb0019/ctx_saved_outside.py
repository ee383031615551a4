"""Keeping the `ctx` of an `autograd.Function` after `forward` returns.

While tracing, `ctx` is a stand-in with no autograd node behind it. Dynamo cannot build a real one
to put in a list that outlives the compiled function.
"""

import torch

calls = []


class Double(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.factor = 2
        calls.append(ctx)
        return x * ctx.factor

    @staticmethod
    def backward(ctx, grad):
        return grad * ctx.factor


@torch.compile(backend="eager")
def project(x):
    return Double.apply(x)


result = project(torch.ones(3)), calls[0].factor
