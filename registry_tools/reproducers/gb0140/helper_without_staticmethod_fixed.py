"""Mark the helper with `@staticmethod`.

Calls through the class behave as before.
"""

import torch


class Quantize(torch.autograd.Function):
    @staticmethod
    def clip(x):
        return x.clamp(-1, 1)

    @staticmethod
    def forward(ctx, x):
        return Quantize.clip(x).round()


@torch.compile(backend="eager")
def quantize(x):
    return Quantize.apply(x)


result = quantize(torch.tensor([0.3, 2.0]))
