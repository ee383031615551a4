"""Return the tensor, and convert it outside.

The caller takes over the conversion, and waits there for the value.
"""

import torch


@torch.compile(backend="eager")
def length(mask):
    return mask.sum()


result = length(torch.tensor([True, False, True])).item().to_bytes(2, "big")
