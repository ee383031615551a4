# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# contrived = true
# ///
"""Calling `torch._dynamo.skip_frame()`.

This private debugging call makes the whole function run eagerly, including the lines before it. A
`graph_break()` would still compile both sides.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    y = x * 2
    torch._dynamo.skip_frame()
    return y + 1


result = rescale(torch.ones(3))
