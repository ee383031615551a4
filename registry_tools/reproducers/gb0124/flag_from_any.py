# /// script
# [tool.regtool]
# example-of = ["call:any|all call:item|bool !shape:assert"]
# ///
"""Turning `mask.any()` into a flag that chooses a path.

Longformer, for one, asks whether any token has global attention. `capture_scalar_outputs` does not
help: the break moves to the `if`.
"""

import torch


@torch.compile(backend="eager")
def attend(x, is_global):
    has_global = is_global.any().item()
    return x + x.mean() if has_global else x * 2


x, is_global = torch.arange(3.0), torch.tensor([True, False, False])
result = attend(x, is_global)
