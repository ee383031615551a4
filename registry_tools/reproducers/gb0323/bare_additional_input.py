# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Giving the raw `scan` operator a bare tensor as its additional inputs.

The fourth argument of this internal operator is a tuple of the tensors that every step shares, even
when there is only one. The call fails in eager too.
"""

import torch


@torch.fx.symbolic_trace
def step(total, row, decay):
    return total * decay + row, total * row


@torch.compile(backend="eager")
def accumulate(rows, decay):
    return torch.ops.higher_order.scan(step, [torch.zeros(3)], [rows], decay)


result = accumulate(torch.ones(2, 3), torch.full((3,), 0.5))
