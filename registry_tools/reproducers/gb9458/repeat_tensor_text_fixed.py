"""Repeat the field in an f-string.

The number of copies is now fixed in the source; for a variable number, repeat the string in the
caller.
"""

import torch


@torch.compile(backend="eager")
def step(x, name):
    total = x.sum()
    label = f"{name}: {total}"
    return total, f"{label}{label}"


result = step(torch.ones(3), "loss")
