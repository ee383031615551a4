# /// script
# [tool.regtool]
# example-of = ["shape:logs shape:if"]
# mended-by = "in-graph"
# ///
"""Logging a message when a tensor passes a threshold.

The branch changes no result, but Dynamo still needs the value to know whether to take it.
"""

import torch


@torch.compile(backend="eager")
def normalize(x):
    norm = x.norm()
    if norm > 10:
        print("the activations are large:", norm.item())
    return x / norm


result = normalize(torch.ones(3))
