# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Adding tensors that are on different devices.

The fake tensors that Dynamo traces with keep their devices, so the mistake surfaces while
compiling; it fails in eager too. Here `meta` stands in for a GPU.
"""

import torch


@torch.compile(backend="eager")
def add_offset(x):
    offset = torch.ones(3)
    return x + offset


result = add_offset(torch.ones(3, device="meta")).shape
