"""Pass the tensor when creating the instance.

The field no longer has a default, so every instance must supply it.
"""

import collections

import torch


@torch.compile(backend="eager")
def masked(x):
    Batch = collections.namedtuple("Batch", ["values", "mask"])
    batch = Batch(x, x > 0)
    return batch.values * batch.mask


result = masked(torch.tensor([-1.0, 2.0]))
