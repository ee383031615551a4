# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Passing a keyword-only argument to an autograd function.

`apply` moves keywords to their positions before it calls `forward`, and a parameter after `*` has
no position, so the call fails in eager too. A misspelled keyword gives the same break.
"""

import torch


class Scale(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, *, factor):
        return x * factor


@torch.compile(backend="eager")
def double(x):
    return Scale.apply(x, factor=2)


result = double(torch.ones(3))
