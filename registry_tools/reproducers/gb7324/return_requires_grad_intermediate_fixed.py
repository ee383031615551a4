"""Create the leaf outside, and pass it in.

The operations before `requires_grad_()` are no longer part of the graph.
"""

import torch


@torch.compile(backend="eager")
def energy(positions):
    return positions.square().sum()


positions = (torch.ones(3) * 2).requires_grad_()
result = energy(positions)
