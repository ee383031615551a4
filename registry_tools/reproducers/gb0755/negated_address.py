# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Negating `data_ptr()` to find the distance to an aligned address.

The address is unknown while tracing, so Dynamo puts a placeholder in its place. That placeholder
supports little beyond comparison with another address.
"""

import torch


@torch.compile(backend="eager")
def aligned_part(x):
    padding = -x.data_ptr() % 16
    return x[padding // x.element_size() :] * 2


window = torch.arange(32.0)[1:]
result = aligned_part(window)
