# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Leaving the operands out of a call to the raw `cond` operator.

`torch.cond` defaults them to an empty tuple, but the internal operator behind it requires all four
arguments. The call fails in eager too.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    return torch.ops.higher_order.cond(x.sum() > 0, lambda: x * 2, lambda: x - 1)


result = rescale(torch.ones(3))
