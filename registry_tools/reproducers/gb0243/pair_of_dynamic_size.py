# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# contrived = true
# ///
"""Calling `_pair` on a dynamic size.

This private helper, much used in custom convolution and pooling layers, repeats one number into a
tuple. Dynamo handles it for constants and iterables, and under `dynamic=True` a size is neither.
"""

import torch
from torch.nn.modules.utils import _pair


@torch.compile(backend="eager", dynamic=True)
def square_mask(x):
    return x.new_ones(_pair(x.shape[0])).tril()


result = square_mask(torch.ones(3))
