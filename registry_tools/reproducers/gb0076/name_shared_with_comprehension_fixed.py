"""Assign the variable on every path.

Each value of `average` gets a graph of its own.
"""

import torch


@torch.compile(backend="eager")
def blend(x, average):
    copies = [x * scale for scale in (1, 2)]
    scale = 0.5 if average else 1.0
    return sum(copies) * scale


result = blend(torch.ones(3), average=False)
