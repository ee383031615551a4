"""Changing a tensor's size with `resize_`.

`resize_` can reallocate the storage under every view of the tensor, and Dynamo does not follow
that. It breaks even where, as here, the tensor only shrinks.
"""

import torch


@torch.compile(backend="eager")
def first_square(x):
    doubled = x * 2
    doubled.resize_(2, 2)
    return doubled


result = first_square(torch.arange(6.0))
