# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Calling `torch.autograd.grad` in a compiled function.

By default Dynamo records only the forward computation, and leaves calls into the autograd engine
to Python. People meet this with gradient penalties, and with forces computed from an energy.
"""

import torch


def energy(position):
    return (position**2).sum()


@torch.compile(backend="eager")
def force(position):
    (gradient,) = torch.autograd.grad(energy(position), position)
    return -gradient


result = force(torch.ones(3, requires_grad=True))
