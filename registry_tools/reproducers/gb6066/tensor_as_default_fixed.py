# /// script
# [tool.regtool]
# changes = "A variable that was set to `None` now counts as unset."
# ///
"""Default to `None`, and compute the fallback afterwards.

A variable that was set to `None` now counts as unset.
"""

import contextvars

import torch

current_mask = contextvars.ContextVar("current_mask")


@torch.compile(backend="eager")
def apply_mask(x):
    mask = current_mask.get(None)
    if mask is None:
        mask = x > 0
    return x * mask


result = apply_mask(torch.tensor([-1.0, 2.0]))
