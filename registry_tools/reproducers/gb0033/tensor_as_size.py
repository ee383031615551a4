# /// script
# [tool.regtool]
# example-of = [
#   "call:arange|zeros|ones|full|new_zeros|new_ones call:max",
#   "call:arange|zeros|ones|full|new_zeros|new_ones fed:max",
# ]
# ///
"""Using a tensor as a size, to build a padding mask.

`torch.arange` needs a Python number, so it reads one out of the tensor: a hidden `.item()`, which
the message calls `aten._local_scalar_dense`. A tensor given as a size to `zeros` or as the `k` of
`topk` does the same.
"""

import torch


@torch.compile(backend="eager")
def mask_padding(scores, lengths):
    positions = torch.arange(lengths.max())
    return scores * (positions < lengths[:, None])


result = mask_padding(torch.ones(2, 3), torch.tensor([3, 1]))
