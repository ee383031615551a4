# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Inverting the bits of `data_ptr()` in an alignment calculation.

One compiled graph serves tensors at any address, so the placeholder that Dynamo has for an address
holds no bits to invert.
"""

import torch


@torch.compile(backend="eager")
def aligned_part(x):
    padding = (~x.data_ptr() + 1) & 15
    return x[padding // x.element_size() :] * 2


window = torch.arange(32.0)[1:]
result = aligned_part(window)
