# /// script
# [tool.regtool]
# example-of = ["call:requires_grad_ origin:user"]
# ///
"""Calling `requires_grad_()` on an input, to differentiate with respect to it.

That changes the caller's tensor, and whether an input needs a gradient is fixed when the graph is
compiled. It is common in saliency maps, gradient penalties and force fields; a call that leaves
the flag as it was causes no break.
"""

import torch


@torch.compile(backend="eager")
def energy(positions):
    positions.requires_grad_()
    return positions.square().sum()


positions = torch.arange(3.0)
energy(positions).backward()
result = positions.grad
