"""Fetch the batch in the caller.

Nothing is lost, since the loader never ran compiled.
"""

import torch
from torch.utils.data import DataLoader

batches = iter(DataLoader(torch.arange(8.0), batch_size=4))


@torch.compile(backend="eager")
def compute_loss(batch):
    return batch.square().mean()


result = compute_loss(next(batches))
