"""Write the function with tensor operations.

It then works on any device. A look-up in a dict becomes indexing into a tensor, which needs keys
that are small non-negative integers.
"""

import torch

coarse_label = torch.tensor([0, 0, 1])


@torch.compile(backend="eager")
def coarsen(labels):
    return coarse_label[labels]


result = coarsen(torch.tensor([2, 0, 1]))
