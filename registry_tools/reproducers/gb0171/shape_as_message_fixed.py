# /// script
# [tool.regtool.other-data]
# "torch.ones(3)" = ["torch.ones(2, 3)"]
# ///
"""Format the message as a string.

Only values known while compiling, such as the number of dimensions, can go into it.
"""

import torch


@torch.compile(backend="eager")
def as_batch(x):
    try:
        if x.dim() != 2:
            raise AssertionError(f"got {x.dim()} dimensions")
    except AssertionError:
        x = x.unsqueeze(0)
    return x * 2


result = as_batch(torch.ones(3))
