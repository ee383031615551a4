# /// script
# [tool.regtool]
# compiles = 2
# example-of = ["changed:stride"]
# ///
"""A tensor that is laid out otherwise in memory.

A transposed or sliced tensor has the same shape and other strides, and a graph is for one layout.
"""

import torch


@torch.compile(backend="eager")
def total(x):
    return x.sum(1)


image = torch.arange(9.0).view(3, 3)
result = [total(x) for x in (image, image.t())]
