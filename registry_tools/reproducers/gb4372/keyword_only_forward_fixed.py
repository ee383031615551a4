"""Remove the `*` from the signature of `forward`.

Callers can still use the keyword. A `backward` must return a value for it too, which is `None` for
a number.
"""

import torch


class Scale(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, factor):
        return x * factor


@torch.compile(backend="eager")
def double(x):
    return Scale.apply(x, factor=2)


result = double(torch.ones(3))
