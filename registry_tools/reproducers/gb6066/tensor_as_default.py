# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Giving `ContextVar.get` a tensor as its default.

Dynamo checks before each call that `get` still returns the same thing, and stores the default in
that check. Only a constant can be stored there.
"""

import contextvars

import torch

current_mask = contextvars.ContextVar("current_mask")


@torch.compile(backend="eager")
def apply_mask(x):
    mask = current_mask.get(x > 0)
    return x * mask


result = apply_mask(torch.tensor([-1.0, 2.0]))
