# /// script
# dependencies = ["torch<2.14"]
# ///
"""Return the initial carry when there is nothing to scan.

The test is on a size, so it does not break the graph. Empty input gets a compile of its own.
"""

import torch


@torch.fx.symbolic_trace
def step(total, row):
    return [total + row]


@torch.compile(backend="eager")
def accumulate(rows):
    if len(rows) == 0:
        return torch.zeros(3)
    return torch.ops.higher_order.scan(step, [torch.zeros(3)], [rows], ())[0]


result = accumulate(torch.ones(0, 3))
