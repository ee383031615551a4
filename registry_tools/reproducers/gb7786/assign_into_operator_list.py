# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Replacing an item in the list that a `torch.ops` operator returned.

Dynamo treats a list that comes out of a graph operation as read-only, although in eager it is an
ordinary list.
"""

import torch


@torch.compile(backend="eager")
def double_first(x):
    parts = torch.ops.aten.split(x, 2)
    parts[0] = parts[0] * 2
    return torch.cat(parts)


result = double_first(torch.ones(4))
