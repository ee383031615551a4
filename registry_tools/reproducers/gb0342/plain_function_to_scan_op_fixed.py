# /// script
# [tool.regtool]
# changes = """Under Inductor this `scan` fails to compile, unless you pass `fullgraph=True` (torch
# 2.13)."""
# ///
"""Call the `scan` function.

It is a prototype, imported from a private module. It takes tensors or containers of them, and has
no additional inputs: the step captures what else it needs.
"""

import torch
from torch._higher_order_ops import scan


def step(total, row):
    return total + row, total * row


@torch.compile(backend="eager")
def accumulate(rows):
    total, products = scan(step, torch.zeros(3), rows)
    return total, products


result = accumulate(torch.ones(2, 3))
