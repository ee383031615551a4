# /// script
# dependencies = ["torch>=2.10,<2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Running the raw `scan` operator over an empty tensor.

Dynamo traces the step on the first slice, and an empty tensor has none. The `scan` function refuses
such input earlier, so only a direct call of the internal operator gives this id.
"""

import torch


@torch.fx.symbolic_trace
def step(total, row):
    return [total + row]


@torch.compile(backend="eager")
def accumulate(rows):
    return torch.ops.higher_order.scan(step, [torch.zeros(3)], [rows], ())[0]


result = accumulate(torch.ones(0, 3))
