# /// script
# [tool.regtool]
# changes = "Under Inductor, `strict_mode` fails to compile (torch 2.13)."
# ///
"""Pass each tensor as an operand of its own.

A function that wants the list can take `*args`, or rebuild it inside.
"""

import torch
from torch._higher_order_ops.strict_mode import strict_mode


@torch.compile(backend="eager")
def merge(x, y):
    return strict_mode(lambda *pair: pair[0] + pair[1], (x, y))


result = merge(torch.ones(3), torch.ones(3))
