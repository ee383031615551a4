"""Write `forward` as an ordinary static method.

It can still call the shared helper, so the only price is two more lines.
"""

import torch


def quantize(ctx, x, step):
    return (x / step).round() * step


class RoundToHalf(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return quantize(ctx, x, step=0.5)


@torch.compile(backend="eager")
def round_weights(x):
    return RoundToHalf.apply(x)


result = round_weights(torch.tensor([0.3, 1.1]))
