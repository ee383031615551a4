"""Set the flag before the call.

The caller has to know that the gradient is wanted. Calls with and without the flag are compiled
separately.
"""

import torch


@torch.compile(backend="eager")
def energy(positions):
    return positions.square().sum()


positions = torch.arange(3.0)
positions.requires_grad_()
energy(positions).backward()
result = positions.grad
