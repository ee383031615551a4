"""Use the keyword that the operation declares.

The call was wrong in eager too, so nothing is lost.
"""

import torch


@torch.compile(backend="eager")
def row_totals(x):
    return torch.sum(x, dim=1)


result = row_totals(torch.ones(2, 3))
