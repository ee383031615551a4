# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Giving the raw `scan` operator a bare tensor to scan.

This internal operator takes a traced step and flat lists of tensors, as in an exported program. The
`scan` function builds those lists itself, so only a direct call gets here.
"""

import torch


@torch.fx.symbolic_trace
def step(total, row):
    return total + row, total * row


@torch.compile(backend="eager")
def accumulate(rows):
    return torch.ops.higher_order.scan(step, [torch.zeros(3)], rows, ())


result = accumulate(torch.ones(2, 3))
