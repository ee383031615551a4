# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Giving `strict_mode` a list as one of its operands.

This private operator marks a region that non-strict export should trace with Dynamo. Its operands
have to be flat: no list, tuple, dictionary or set among them.
"""

import torch
from torch._higher_order_ops.strict_mode import strict_mode


@torch.compile(backend="eager")
def merge(x, y):
    return strict_mode(lambda pair: pair[0] + pair[1], ([x, y],))


result = merge(torch.ones(3), torch.ones(3))
