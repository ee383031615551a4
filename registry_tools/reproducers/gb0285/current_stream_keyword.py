# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Calling `torch.accelerator.current_stream` with the keyword `device_index`.

The only keyword is `device`, so eager raises `TypeError` too. The same check covers
`torch.cuda.current_stream`.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    torch.accelerator.current_stream(device_index=0).synchronize()
    return x * 2


result = double(torch.ones(3))
