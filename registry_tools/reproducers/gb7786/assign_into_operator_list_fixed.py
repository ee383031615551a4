"""Copy the result into a new list.

Only the list is copied, not the tensors.
"""

import torch


@torch.compile(backend="eager")
def double_first(x):
    parts = list(torch.ops.aten.split(x, 2))
    parts[0] = parts[0] * 2
    return torch.cat(parts)


result = double_first(torch.ones(4))
