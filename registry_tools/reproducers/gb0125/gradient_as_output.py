# /// script
# [tool.regtool]
# example-of = ["word:pos*|coord*"]
# ///
"""Using autograd inside the function to get forces from an energy.

`requires_grad_()` changes an input of the graph, which Dynamo does not allow. Moving that line out
is not enough here, because `torch.autograd.grad` then breaks the graph too.
"""

import torch


def energy(positions):
    return positions.square().sum()


@torch.compile(backend="eager")
def forces(positions):
    positions.requires_grad_()
    return -torch.autograd.grad(energy(positions), positions)[0]


result = forces(torch.arange(3.0))
