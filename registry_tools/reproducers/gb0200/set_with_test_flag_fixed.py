"""Leave the flag off.

Set literals trace normally without it.
"""

import torch


@torch.compile(backend="eager")
def reduce(x, first, second):
    return x.sum(dim=sorted({first, second}))


result = reduce(torch.ones(2, 3), 0, 1)
