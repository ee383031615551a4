# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Computing with a constant kept on an autograd function's class.

Dynamo does not read data attributes of a `torch.autograd.Function`: it keeps a placeholder of
unknown type. Division needs the types of both operands, so the break comes there and not at the
look-up.
"""

import torch


class Quantize(torch.autograd.Function):
    step = 0.5

    @staticmethod
    def forward(ctx, x):
        return (x / Quantize.step).round()


@torch.compile(backend="eager")
def quantize(x):
    return Quantize.apply(x)


result = quantize(torch.tensor([0.3, 1.1]))
