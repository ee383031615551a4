"""Calling a helper of an autograd function that lacks `@staticmethod`.

Python lets a plain function be called through its class, so this runs in eager. On a
`torch.autograd.Function`, Dynamo follows only static methods and class methods.
"""

import torch


class Quantize(torch.autograd.Function):
    def clip(x):
        return x.clamp(-1, 1)

    @staticmethod
    def forward(ctx, x):
        return Quantize.clip(x).round()


@torch.compile(backend="eager")
def quantize(x):
    return Quantize.apply(x)


result = quantize(torch.tensor([0.3, 2.0]))
