# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Returning a Python float from a `torch.cond` branch.

The body of a higher-order operator is a graph of its own, whose outputs may be tensors, integers or
booleans. A float or a string has no place there, even as a constant.
"""

import torch


@torch.compile(backend="eager")
def damp(x):
    factor = torch.cond(x.sum() > 1, lambda: 0.5, lambda: 1.0)
    return x * factor


result = damp(torch.ones(3))
