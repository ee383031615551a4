"""Name the argument `dim`.

The two names mean the same, so nothing else changes.
"""

import torch


@torch.compile(backend="eager")
def row_mean(x):
    return x.sum(1) / x.size(dim=1)


result = row_mean(torch.ones(2, 3))
