"""Giving a tensor operation a keyword that it does not have.

Dynamo makes the call on fake tensors, where the arguments are checked as usual. After the break
the call runs for real and raises the same `TypeError`.
"""

import torch


@torch.compile(backend="eager")
def row_totals(x):
    return torch.sum(x, dimension=1)


result = row_totals(torch.ones(2, 3))
