# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Returning the carries in a list of their own from a step of the raw `scan` operator.

Given a traced step, this internal operator expects one flat sequence: the carries, then the
outputs. Dynamo compares each carry with its initial value, and finds a list where a tensor should
be.
"""

import torch


@torch.fx.symbolic_trace
def step(total, row):
    return [total + row], total * row


@torch.compile(backend="eager")
def accumulate(rows):
    return torch.ops.higher_order.scan(step, [torch.zeros(3)], [rows], ())


result = accumulate(torch.ones(2, 3))
