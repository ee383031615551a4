# /// script
# [tool.regtool]
# changes = """The initial carry is no longer changed. Under Inductor this `scan` fails to compile,
# unless you pass `fullgraph=True` (torch 2.16)."""
# ///
"""Compute a new carry and return it.

The tensor passed as the initial carry is left unchanged, so read the final value from the result.
"""

import torch
from torch._higher_order_ops import scan


def step(total, row):
    total = total + row
    return total, total * 2


@torch.compile(backend="eager")
def accumulate(rows):
    return scan(step, torch.zeros(3), rows)


with torch.no_grad():
    result = accumulate(torch.ones(2, 3))
