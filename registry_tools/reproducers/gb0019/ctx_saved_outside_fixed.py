"""Keep the values you need, not `ctx` itself.

This holds while no input requires a gradient. Otherwise `forward` is traced as a subgraph, with
stricter rules on side effects.
"""

import torch

calls = []


class Double(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.factor = 2
        calls.append(ctx.factor)
        return x * ctx.factor

    @staticmethod
    def backward(ctx, grad):
        return grad * ctx.factor


@torch.compile(backend="eager")
def project(x):
    return Double.apply(x)


result = project(torch.ones(3)), calls[0]
