"""Use a `torch.no_grad()` block.

Dynamo traces it with any kind of call inside, and export still turns it into the operator.
"""

import torch


def rescale(x, factor):
    return x * factor


@torch.compile(backend="eager")
def make_target(x):
    with torch.no_grad():
        return rescale(x, factor=2)


target = make_target(torch.ones(3, requires_grad=True))
result = target, target.requires_grad
