# /// script
# [tool.regtool]
# changes = """Under Inductor this `scan` fails to compile, unless you pass `fullgraph=True` (torch
# 2.13)."""
# ///
"""Call the `scan` function.

It takes the tensors as they are and traces the step itself. It is a prototype, imported from a
private module.
"""

import torch
from torch._higher_order_ops import scan


def step(total, row):
    return total + row, total * row


@torch.compile(backend="eager")
def accumulate(rows):
    return scan(step, torch.zeros(3), rows)


result = accumulate(torch.ones(2, 3))
