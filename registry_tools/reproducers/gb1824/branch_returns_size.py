# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Returning a dynamic size from a `switch` branch.

A branch of this prototype operator may return a constant integer, but not a symbolic one. So this
compiles with static shapes and fails with `dynamic=True`.
"""

import torch
from torch._higher_order_ops import switch


@torch.compile(backend="eager", dynamic=True)
def mean_from(start, x):
    branches = [lambda x: (x.sum(), len(x)), lambda x: (x[1:].sum(), len(x) - 1)]
    total, count = switch(start, branches, (x,))
    return total / count


result = mean_from(torch.tensor(1), torch.ones(4))
