# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Searching an f-string that contains a tensor.

Dynamo formats a tensor only after the graph has run, so while tracing it cannot tell what the text
will contain.
"""

import torch


@torch.compile(backend="eager")
def step(x, name):
    total = x.sum()
    label = f"{name}: {total}"
    return total, "nan" in label


result = step(torch.ones(3), "loss")
