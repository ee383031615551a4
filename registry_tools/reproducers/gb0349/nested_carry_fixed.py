# /// script
# [tool.regtool]
# changes = """Under Inductor this `scan` fails to compile, unless you pass `fullgraph=True` (torch
# 2.13)."""
# ///
"""Return the carries and the outputs side by side.

This still calls the internal operator. For nested state, use the `scan` function, which does the
flattening.
"""

import torch


@torch.fx.symbolic_trace
def step(total, row):
    return total + row, total * row


@torch.compile(backend="eager")
def accumulate(rows):
    return torch.ops.higher_order.scan(step, [torch.zeros(3)], [rows], ())


result = accumulate(torch.ones(2, 3))
