# /// script
# [tool.regtool]
# changes = """Under Inductor this `scan` fails to compile, unless you pass `fullgraph=True` (torch
# 2.13)."""
# ///
"""Combine the outputs into one value.

Stacking needs them to have the same shape; they come back as the columns of one tensor.
"""

import torch
from torch._higher_order_ops import scan


def step(total, row):
    return total + row, torch.stack([row.min(), row.max()])


@torch.compile(backend="eager")
def accumulate(rows):
    return scan(step, torch.zeros(3), rows)


result = accumulate(torch.arange(6.0).view(2, 3))
