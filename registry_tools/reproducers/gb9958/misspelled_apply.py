# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Misspelling an attribute of an autograd function's class.

Dynamo breaks at the look-up instead of tracing the `AttributeError`, which Python then raises as
it does in eager.
"""

import torch


class Double(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x * 2


@torch.compile(backend="eager")
def double(x):
    return Double.aply(x)


result = double(torch.ones(3))
