"""Compare the strings in the caller.

The compiled function can no longer act on the answer.
"""

import torch


@torch.compile(backend="eager")
def step(x, name):
    total = x.sum()
    label = f"{name}: {total}"
    return total, label


total, label = step(torch.ones(3), "loss")
result = total, label == "loss: 0.0"
