# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Slicing an f-string that contains a tensor.

The string is a promise to format the tensor once the graph has run, and has no characters to
slice. The same id covers other objects for which Dynamo models no `[]`, such as a tensor storage.
"""

import torch


@torch.compile(backend="eager")
def step(x, name):
    total = x.sum()
    label = f"{name}: {total}"
    return total, label[:8]


result = step(torch.ones(3), "loss")
