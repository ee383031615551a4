# /// script
# [tool.regtool]
# compiles = 2
# example-of = ["changed:size changed:rank"]
# ///
"""Calling with and without a batch dimension.

The number of dimensions is never dynamic, so each gets a graph.
"""

import torch


@torch.compile(backend="eager")
def norm(x):
    return x.square().sum(-1)


result = [norm(torch.ones(1, 3)), norm(torch.ones(3))]
