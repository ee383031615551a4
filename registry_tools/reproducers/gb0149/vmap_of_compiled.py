"""Applying `torch.vmap` to a compiled function.

The compiled function is entered with the transform already active and its inputs already wrapped,
which only the `eager` backend accepts. `torch.func.grad` and `torch.func.jvp` are refused in the
same way.
"""

import torch


def squared_norm(x):
    return x.square().sum()


batched = torch.vmap(torch.compile(squared_norm, backend="aot_eager"))
result = batched(torch.ones(2, 3))
