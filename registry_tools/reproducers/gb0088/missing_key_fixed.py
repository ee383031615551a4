"""Use the key that the batch has.

For an entry that is optional, `batch.get(...)`, an `in` test and `try`/`except KeyError` all trace
without a break.
"""

import torch
import torch.nn.functional as F


@torch.compile(backend="eager")
def compute_loss(batch):
    return F.cross_entropy(batch["logits"], batch["labels"])


result = compute_loss({"logits": torch.ones(2, 3), "labels": torch.tensor([0, 2])})
