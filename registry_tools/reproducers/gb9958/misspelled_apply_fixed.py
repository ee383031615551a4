"""Correct the name.

For an attribute that is meant to be optional, `getattr` with a default does not break.
"""

import torch


class Double(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x * 2


@torch.compile(backend="eager")
def double(x):
    return Double.apply(x)


result = double(torch.ones(3))
