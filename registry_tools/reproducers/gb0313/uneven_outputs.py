# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Returning more tensors from one `torch.cond` branch than from the other.

The code after the call is traced once for both outcomes, so the branches must agree on their
containers: the same nesting, lengths and dictionary keys.
"""

import torch


@torch.compile(backend="eager")
def center(x):
    return torch.cond(x.sum() > 0, lambda x: (x - x.mean(), x.mean()), lambda x: (x.clone(),), (x,))


result = center(torch.arange(3.0))
