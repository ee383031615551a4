# /// script
# [tool.regtool]
# example-of = ["shape:raises"]
# mended-by = "in-graph"
# ///
"""Raising an error when a tensor fails a check.

The `if` needs the tensor's values, so the graph ends there, although the branch is never taken in
a good run.
"""

import torch


@torch.compile(backend="eager")
def area(boxes):
    if (boxes[:, 2:] < boxes[:, :2]).any():
        raise ValueError("a box has a negative size")
    return (boxes[:, 2:] - boxes[:, :2]).prod(1)


result = area(torch.tensor([[0.0, 0.0, 2.0, 3.0]]))
