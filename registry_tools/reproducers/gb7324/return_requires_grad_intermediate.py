# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Returning a value that depends on an intermediate marked with `requires_grad_()`.

The compiled graph cannot create an autograd leaf that outlives it, so the output would lose its
gradient history. This id needs `fullgraph=True`; without it Dynamo breaks at the
`requires_grad_()` call.
"""

import torch


@torch.compile(backend="eager", fullgraph=True)
def energy(x):
    positions = (x * 2).requires_grad_()
    return positions.square().sum()


result = energy(torch.ones(3))
