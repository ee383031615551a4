# /// script
# [tool.regtool]
# changes = "The attribute no longer lands on the caller's tensor."
# ///
"""Clone the tensor before setting the attribute.

This costs a copy, and the attribute no longer lands on the caller's tensor.
"""

import torch


@torch.compile(backend="eager")
def prepare(x, mask):
    x, mask = torch.broadcast_tensors(x, mask)
    mask = mask.clone()
    mask.role = "padding"
    return x * mask, mask.role


result = prepare(torch.ones(3), torch.ones(3))
