# /// script
# [tool.regtool]
# example-of = ["named:*DataLoader*|dataloader"]
# ///
"""Fetching a batch from a `DataLoader` inside the compiled step.

`torch.utils.data` is on the list of code that Dynamo does not trace, and loading data is nothing
that a graph could hold. Indexing a `TensorDataset` gives the same id.
"""

import torch
from torch.utils.data import DataLoader

batches = iter(DataLoader(torch.arange(8.0), batch_size=4))


@torch.compile(backend="eager")
def compute_loss():
    batch = next(batches)
    return batch.square().mean()


result = compute_loss()
