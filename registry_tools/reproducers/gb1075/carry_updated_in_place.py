# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Updating the carry of `scan` in place.

Under `torch.no_grad()`, a step of this prototype operator may write to tensors that it captures,
but not to the carry or the current slice. A `+=` on the carry is such a write. With gradients on,
the same code gives GB0041.
"""

import torch
from torch._higher_order_ops import scan


def step(total, row):
    total += row
    return total.clone(), total * 2


@torch.compile(backend="eager")
def accumulate(rows):
    return scan(step, torch.zeros(3), rows)


with torch.no_grad():
    result = accumulate(torch.ones(2, 3))
