# /// script
# [tool.regtool]
# changes = "A result of another shape now gives a warning that `out=` was resized."
# ///
"""Allocate the `out=` tensor with its final shape.

The caller has to know the shape of the result. Where it does not, drop `out=` and use the returned
tensor.
"""

import torch


@torch.compile(backend="eager")
def add_into(total, x, y):
    torch.add(x, y, out=total)
    return total


result = add_into(torch.empty(3), torch.ones(3), torch.ones(3))
