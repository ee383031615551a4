"""Pass arguments that fit an overload.

`torch.ops.aten.sum.overloads()` lists the candidates. Dimensions must be integers.
"""

import torch


@torch.compile(backend="eager")
def row_sums(x):
    return torch.ops.aten.sum(x, [1])


result = row_sums(torch.ones(2, 3))
