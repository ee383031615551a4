"""Cut the string in the caller.

The compiled function returns the whole text.
"""

import torch


@torch.compile(backend="eager")
def step(x, name):
    total = x.sum()
    label = f"{name}: {total}"
    return total, label


total, label = step(torch.ones(3), "loss")
result = total, label[:8]
