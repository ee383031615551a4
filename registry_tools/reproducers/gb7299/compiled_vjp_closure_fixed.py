"""Compile the call of `torch.func.vjp` together with its use.

The forward pass now runs at every call, where before one pass could serve many cotangents.
"""

import torch


@torch.compile(backend="eager")
def sine_vjp(x, cotangent):
    _, pull_back = torch.func.vjp(torch.sin, x)
    return pull_back(cotangent)


result = sine_vjp(torch.ones(3), torch.ones(3))
