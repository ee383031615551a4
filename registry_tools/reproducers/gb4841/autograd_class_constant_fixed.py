"""Keep the constant at module level.

It is no longer grouped with the class. If it varies between uses, pass it to `apply` instead.
"""

import torch

STEP = 0.5


class Quantize(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return (x / STEP).round()


@torch.compile(backend="eager")
def quantize(x):
    return Quantize.apply(x)


result = quantize(torch.tensor([0.3, 1.1]))
