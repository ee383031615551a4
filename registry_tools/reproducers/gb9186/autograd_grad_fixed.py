# /// script
# [tool.regtool]
# changes = "The force now requires a gradient itself, where the position does."
# ///
"""Differentiate the function with `torch.func.grad`.

Dynamo traces this transform without a flag. It needs the computation as a function of the tensor
to differentiate, and cannot start from a result that already exists.
"""

import torch


def energy(position):
    return (position**2).sum()


@torch.compile(backend="eager")
def force(position):
    gradient = torch.func.grad(energy)(position)
    return -gradient


result = force(torch.ones(3, requires_grad=True))
