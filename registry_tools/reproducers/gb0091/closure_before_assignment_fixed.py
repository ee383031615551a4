"""Assign the variable before the call.

The assignment may come after the `def`; only the order of assignment and call matters.
"""

import torch


@torch.compile(backend="eager")
def normalize(x):
    def rescale():
        return x / scale

    scale = x.sum()
    y = rescale()
    return y


result = normalize(torch.ones(3))
