# /// script
# dependencies = ["torch>=2.16"]
# [tool.regtool]
# changes = """Under Inductor this `scan` fails to compile, unless you pass `fullgraph=True` (torch
# 2.16)."""
# ///
"""Take the view inside the step.

The step then captures one tensor only, and the read sees the write. Writing to it still needs
gradients to be off.
"""

import torch
from torch._higher_order_ops import scan


@torch.compile(backend="eager")
def accumulate(rows, totals):
    def step(carry, row):
        totals.add_(row)
        return carry + totals[0], row * 2

    return scan(step, torch.zeros(()), rows)


with torch.no_grad():
    result = accumulate(torch.ones(2, 3), torch.zeros(3))
