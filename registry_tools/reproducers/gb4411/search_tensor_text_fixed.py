# /// script
# [tool.regtool]
# changes = "A name that has `nan` in it no longer counts as a NaN."
# ///
"""Test the tensor, not its text.

The answer is a boolean tensor; convert it outside the function.
"""

import torch


@torch.compile(backend="eager")
def step(x):
    total = x.sum()
    return total, total.isnan()


total, diverged = step(torch.ones(3))
result = total, bool(diverged)
