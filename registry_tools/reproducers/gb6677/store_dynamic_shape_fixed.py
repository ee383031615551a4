# /// script
# dependencies = ["torch>=2.16"]
# [tool.regtool]
# changes = "A size above 255 is rejected after the call, and not in it."
# ///
"""Collect the fields in a list, and make the bytes outside.

A list can hold symbolic sizes. A value above 255 is now rejected after the call, not in it.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def encode(x):
    header = [0, 0, 0]
    header[1:] = x.shape
    return header, x * 2


header, payload = encode(torch.ones(3, 4))
result = bytes(header), payload
