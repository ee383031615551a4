"""Changing an input's shape in place with `torch.Tensor.unsqueeze_`.

The graph's guards describe each input's sizes and strides, and an in-place view operation changes
those on the caller's own tensor. Changing its values in place, as `add_` does, is fine.
"""

import torch


@torch.compile(backend="eager")
def as_batch(x):
    torch.Tensor.unsqueeze_(x, 0)
    return x * 2


result = as_batch(torch.ones(3))
