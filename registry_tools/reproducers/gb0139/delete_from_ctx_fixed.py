"""Set the attribute to `None` instead.

That releases the tensor just as well, but `hasattr` still finds the name.
"""

import torch


class Normalize(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.norm = x.norm()
        output = x / ctx.norm
        ctx.norm = None
        return output


@torch.compile(backend="eager")
def normalize(x):
    return Normalize.apply(x)


result = normalize(torch.ones(3))
