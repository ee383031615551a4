# /// script
# [tool.regtool]
# compiles = 1
# ///
"""Always pass the same type.

Here a mask of ones does what None did, at the price of a multiplication.
"""

import torch


@torch.compile(backend="eager")
def total(x, mask):
    return (x if mask is None else x * mask).sum()


result = [total(torch.ones(3), mask) for mask in (torch.zeros(3), torch.ones(3))]
