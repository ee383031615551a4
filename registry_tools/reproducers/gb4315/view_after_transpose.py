# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# example-of = ["named:view named:stride*"]
# ///
"""Calling `view` on a transposed tensor.

The tensors that Dynamo traces with carry strides as well as shapes, so `view` fails on them as it
does in eager. This is an error in the program, not a graph break, and no compiler setting gets
round it.
"""

import torch


@torch.compile(backend="eager")
def merge_heads(heads):
    return heads.transpose(0, 1).view(3, -1)


result = merge_heads(torch.arange(24.0).view(2, 3, 4))
