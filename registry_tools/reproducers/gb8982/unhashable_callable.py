# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Wrapping a callable dataclass in `staticmethod` on an autograd function.

Dynamo looks up its tracing rule for a static method by hashing the wrapped object, and a plain
dataclass instance cannot be hashed. The script runs in eager.
"""

import dataclasses

import torch


@dataclasses.dataclass
class Clip:
    limit: float

    def __call__(self, x):
        return x.clamp(-self.limit, self.limit)


class Quantize(torch.autograd.Function):
    clip = staticmethod(Clip(1.0))

    @staticmethod
    def forward(ctx, x):
        return Quantize.clip(x).round()


@torch.compile(backend="eager")
def quantize(x):
    return Quantize.apply(x)


result = quantize(torch.tensor([0.3, 2.0]))
