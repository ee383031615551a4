"""Use a `torch.no_grad()` block.

It can use any tensor in scope, and export still turns it into the operator.
"""

import torch


@torch.compile(backend="eager")
def make_target(x, weight):
    with torch.no_grad():
        return x * weight


target = make_target(torch.ones(3), torch.ones(3, requires_grad=True))
result = target, target.requires_grad
