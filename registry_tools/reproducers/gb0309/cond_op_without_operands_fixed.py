"""Call `torch.cond`.

The operands are optional there, and tensors that the branches capture are passed along for you.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    return torch.cond(x.sum() > 0, lambda: x * 2, lambda: x - 1)


result = rescale(torch.ones(3))
