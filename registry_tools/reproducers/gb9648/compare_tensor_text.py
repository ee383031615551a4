# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Comparing an f-string that contains a tensor.

Dynamo defers the formatting until the graph has run, so it has no text to compare. Other objects
that it models without a comparison, such as a built-in method, give the same id.
"""

import torch


@torch.compile(backend="eager")
def step(x, name):
    total = x.sum()
    label = f"{name}: {total}"
    return total, label == "loss: 0.0"


result = step(torch.ones(3), "loss")
