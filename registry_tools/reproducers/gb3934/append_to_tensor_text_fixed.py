"""Put all the text in one f-string.

The string still cannot be inspected inside the function.
"""

import torch


@torch.compile(backend="eager")
def step(x, name):
    total = x.sum()
    label = f"{name}: {total} (train)"
    return total, label


result = step(torch.ones(3), "loss")
