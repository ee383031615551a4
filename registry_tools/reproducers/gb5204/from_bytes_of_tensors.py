# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Calling `int.from_bytes` on tensor elements.

Dynamo has no graph operation for this method and can only run it at compile time, which needs
constant arguments.
"""

import torch


@torch.compile(backend="eager")
def rescale(x, header):
    return x * int.from_bytes([header[0], header[1]], "big")


result = rescale(torch.ones(3), torch.tensor([1, 2]))
