"""Use `reshape`.

It copies when a view is impossible, so writing to the result no longer changes the original.
"""

import torch


@torch.compile(backend="eager")
def merge_heads(heads):
    return heads.transpose(0, 1).reshape(3, -1)


result = merge_heads(torch.arange(24.0).view(2, 3, 4))
