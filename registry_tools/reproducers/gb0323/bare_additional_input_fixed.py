# /// script
# [tool.regtool]
# changes = """Under Inductor this `scan` fails to compile, unless you pass `fullgraph=True` (torch
# 2.13)."""
# ///
"""Call the `scan` function, and bind the shared tensor to the step.

Dynamo turns captured tensors into additional inputs by itself. The function is a prototype,
imported from a private module.
"""

import torch
from torch._higher_order_ops import scan


def step(total, row, decay):
    return total * decay + row, total * row


@torch.compile(backend="eager")
def accumulate(rows, decay):
    return scan(lambda total, row: step(total, row, decay), torch.zeros(3), rows)


result = accumulate(torch.ones(2, 3), torch.full((3,), 0.5))
