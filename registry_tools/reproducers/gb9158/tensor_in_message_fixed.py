"""Read what the message needs into a variable first.

The closure then holds a constant. That works for a rank or a dtype, but not for a tensor's values
or a dynamic size.
"""

import torch


@torch.compile(backend="eager")
def row_sums(x):
    rank = x.dim()
    torch._check(rank == 2, lambda: f"expected a matrix, got {rank} dimensions")
    return x.sum(dim=1)


result = row_sums(torch.ones(2, 3))
