# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Repeating an f-string that contains a tensor.

The text depends on the value of the tensor, so Dynamo formats it only after the graph has run.
Until then there is nothing to repeat.
"""

import torch


@torch.compile(backend="eager")
def step(x, name):
    total = x.sum()
    label = f"{name}: {total}"
    return total, label * 2


result = step(torch.ones(3), "loss")
