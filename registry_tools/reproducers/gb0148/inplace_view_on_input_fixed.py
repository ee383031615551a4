# /// script
# [tool.regtool]
# changes = "The caller's tensor keeps its shape."
# ///
"""Take a view with the out-of-place method.

No data is copied. The caller's tensor now keeps its shape.
"""

import torch


@torch.compile(backend="eager")
def add_batch_dim(x):
    x = x.unsqueeze(0)
    return x * 2


result = add_batch_dim(torch.ones(3))
