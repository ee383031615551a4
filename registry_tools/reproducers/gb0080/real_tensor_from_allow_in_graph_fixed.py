"""Let Dynamo trace the function.

It then sees the global and gives it a stand-in. If the function cannot be traced, read the global
outside it.
"""

import torch

default_mask = torch.ones(3)


def get_default_mask():
    return default_mask


@torch.compile(backend="eager")
def apply_mask(x, mask):
    if mask is get_default_mask():
        return x + 1
    return x * mask


result = apply_mask(torch.ones(3), torch.zeros(3))
