# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Writing to a buffer in a `scan` step that also reads a view of it.

Under `torch.no_grad()`, the prototype `scan` operator lets a step write to a captured tensor. The
buffer and a view taken outside the step become two separate inputs, and a write through one would
have to show in the other.
"""

import torch
from torch._higher_order_ops import scan


@torch.compile(backend="eager")
def accumulate(rows, totals):
    first = totals[0]

    def step(carry, row):
        totals.add_(row)
        return carry + first, row * 2

    return scan(step, torch.zeros(()), rows)


with torch.no_grad():
    result = accumulate(torch.ones(2, 3), torch.zeros(3))
