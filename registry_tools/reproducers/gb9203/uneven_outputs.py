# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Returning more tensors from one `switch` branch than from another.

The code after this prototype operator is traced once for all outcomes, so the branches must agree
on their containers: the same nesting, lengths and dictionary keys.
"""

import torch
from torch._higher_order_ops import switch


@torch.compile(backend="eager")
def center(mode, x):
    branches = [lambda x: (x.clone(),), lambda x: (x - x.mean(), x.mean())]
    return switch(mode, branches, (x,))


result = center(torch.tensor(1), torch.arange(3.0))
