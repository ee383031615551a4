"""Make a zero tensor of the new size.

`new_zeros` keeps the dtype and the device, but leaves the old tensor as it was, so the caller must
use the returned one.
"""

import torch


@torch.compile(backend="eager")
def reset(counts):
    return counts.new_zeros((3, 3))


result = reset(torch.eye(2))
