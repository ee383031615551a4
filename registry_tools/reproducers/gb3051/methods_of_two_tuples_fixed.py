# /// script
# dependencies = ["torch>=2.16"]
# [tool.regtool]
# changes = "One tensor passed twice now takes the first branch, which was never taken."
# ///
"""Compare the contents that you care about.

Tensor identity is known at compile time. This treats two tuples that hold the same tensors as one.
"""

import torch


@torch.compile(backend="eager")
def combine(x, y):
    left, right = (x,), (y,)
    same = left[0] is right[0]
    return x * 2 if same else x + y


result = combine(torch.ones(3), torch.zeros(3))
