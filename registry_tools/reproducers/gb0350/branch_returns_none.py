# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Returning `None` from a `torch.cond` branch.

The only constants that a branch may return are integers. `None` is refused even when both branches
return it in the same place, as layers with an optional second output do.
"""

import torch


def attend(x):
    return x.softmax(0), None


def skip(x):
    return x.clone(), None


@torch.compile(backend="eager")
def maybe_attend(x):
    output, weights = torch.cond(x.sum() > 0, attend, skip, (x,))
    return output


result = maybe_attend(torch.ones(3))
