"""Register the dataclass with pytree.

Its fields become inputs of the node. The function gets a rebuilt `Batch`, not the caller's object.
"""

from dataclasses import dataclass

import torch


@dataclass
class Batch:
    values: torch.Tensor
    mask: torch.Tensor


torch.export.register_dataclass(Batch)


@torch._dynamo.nonstrict_trace
def masked_sum(batch):
    return (batch.values * batch.mask).sum()


@torch.compile(backend="eager")
def score(batch):
    return masked_sum(batch)


result = score(Batch(torch.ones(3), torch.tensor([1.0, 0.0, 1.0])))
