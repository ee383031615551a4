# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Adding to an f-string that contains a tensor.

Dynamo puts off formatting a tensor until the graph has run. Such a string can be returned, but has
no text yet for `+` to work on.
"""

import torch


@torch.compile(backend="eager")
def step(x, name):
    total = x.sum()
    label = f"{name}: {total}"
    return total, label + " (train)"


result = step(torch.ones(3), "loss")
