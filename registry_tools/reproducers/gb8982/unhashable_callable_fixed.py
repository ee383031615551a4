"""Call the object from an ordinary static method.

Its settings can no longer be read as `Quantize.clip.limit`.
"""

import dataclasses

import torch


@dataclasses.dataclass
class Clip:
    limit: float

    def __call__(self, x):
        return x.clamp(-self.limit, self.limit)


class Quantize(torch.autograd.Function):
    @staticmethod
    def clip(x):
        return Clip(1.0)(x)

    @staticmethod
    def forward(ctx, x):
        return Quantize.clip(x).round()


@torch.compile(backend="eager")
def quantize(x):
    return Quantize.apply(x)


result = quantize(torch.tensor([0.3, 2.0]))
