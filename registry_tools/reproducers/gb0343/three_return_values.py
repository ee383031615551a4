# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Returning three values from a `scan` step.

The prototype `scan` operator expects exactly a pair: the next carry, and the output to stack. A
step that returns only the carry, or several outputs side by side, does not fit.
"""

import torch
from torch._higher_order_ops import scan


def step(total, row):
    return total + row, row.min(), row.max()


@torch.compile(backend="eager")
def accumulate(rows):
    return scan(step, torch.zeros(3), rows)


result = accumulate(torch.arange(6.0).view(2, 3))
