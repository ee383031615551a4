# /// script
# [tool.regtool]
# changes = "The caller's tensor keeps its shape."
# ///
"""Use the out-of-place `unsqueeze`.

It returns a view, so nothing is copied. The caller's tensor keeps its old shape.
"""

import torch


@torch.compile(backend="eager")
def as_batch(x):
    x = x.unsqueeze(0)
    return x * 2


result = as_batch(torch.ones(3))
