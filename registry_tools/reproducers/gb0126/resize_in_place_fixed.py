# /// script
# [tool.regtool]
# changes = "An input with fewer than four elements is an error, where the tensor used to grow."
# ///
"""Slice and reshape instead.

Other references to the tensor keep the old shape. To grow a tensor, use `torch.nn.functional.pad`
or allocate a new one.
"""

import torch


@torch.compile(backend="eager")
def first_square(x):
    doubled = x * 2
    doubled = doubled[:4].reshape(2, 2)
    return doubled


result = first_square(torch.arange(6.0))
