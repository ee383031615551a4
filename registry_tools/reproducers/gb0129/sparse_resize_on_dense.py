# /// script
# [tool.regtool]
# contrived = true
# ///
"""Calling `sparse_resize_` on a dense tensor.

A real sparse tensor breaks the graph before this method is reached, so this id means that the
tensor is dense. The method does not exist for that layout, and eager fails too.
"""

import torch


@torch.compile(backend="eager")
def grow(x):
    return (x * 2).sparse_resize_((3, 3), 2, 0)


result = grow(torch.eye(2))
