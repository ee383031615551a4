# /// script
# dependencies = ["torch<2.15"]
# ///
"""Deleting an attribute of an autograd function's `ctx`.

`del` calls `ctx.__delattr__`. Dynamo traces with its own model of `ctx`, which can set attributes
but not delete them.
"""

import torch


class Normalize(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.norm = x.norm()
        output = x / ctx.norm
        del ctx.norm
        return output


@torch.compile(backend="eager")
def normalize(x):
    return Normalize.apply(x)


result = normalize(torch.ones(3))
