# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# contrived = true
# ///
"""Passing an ordinary object to a `nonstrict_trace` function.

The private `torch._dynamo.nonstrict_trace` makes the call one node of the graph, so its arguments
must flatten to tensors and simple values. Pytree does not look inside a dataclass until it is
registered.
"""

from dataclasses import dataclass

import torch


@dataclass
class Batch:
    values: torch.Tensor
    mask: torch.Tensor


@torch._dynamo.nonstrict_trace
def masked_sum(batch):
    return (batch.values * batch.mask).sum()


@torch.compile(backend="eager")
def score(batch):
    return masked_sum(batch)


result = score(Batch(torch.ones(3), torch.tensor([1.0, 0.0, 1.0])))
