"""Pass each branch as a function.

Both are traced and only the chosen one runs. They must return tensors of the same dtype and rank.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    return torch.cond(x.sum() > 0, lambda: x * 2, lambda: x - 1)


result = rescale(torch.ones(3))
