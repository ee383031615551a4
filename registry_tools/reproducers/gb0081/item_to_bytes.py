# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Calling `to_bytes` on a number taken from a tensor.

With `fullgraph=True`, `item` yields a symbolic integer, and Dynamo records method calls on it by
name. That stand-in lacks some methods of `int`, so code that runs in eager fails here.
"""

import torch


@torch.compile(backend="eager", fullgraph=True)
def length_header(mask):
    return mask.sum().item().to_bytes(2, "big")


result = length_header(torch.tensor([True, False, True]))
