# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Giving the raw `scan` operator a plain function.

Dynamo expects either the wrapper that the `scan` function puts around a step, or the graph module
found in an exported program. A direct call of the internal operator with anything else runs in
eager, but does not compile.
"""

import torch


def step(total, row):
    return total + row, total * row


@torch.compile(backend="eager")
def accumulate(rows):
    total, products = torch.ops.higher_order.scan(step, [torch.zeros(3)], [rows], ())
    return total, products


result = accumulate(torch.ones(2, 3))
