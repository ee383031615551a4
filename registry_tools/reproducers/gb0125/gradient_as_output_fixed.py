# /// script
# [tool.regtool]
# changes = """The input is no longer set to require a gradient. Where it does, gradients now flow
# through the result."""
# ///
"""Take the gradient with `torch.func.grad`.

It needs no flag on the input, and is traced into the same graph. The function that it
differentiates must return a scalar and must not change tensors made outside it.
"""

import torch


def energy(positions):
    return positions.square().sum()


@torch.compile(backend="eager")
def forces(positions):
    return -torch.func.grad(energy)(positions)


result = forces(torch.arange(3.0))
