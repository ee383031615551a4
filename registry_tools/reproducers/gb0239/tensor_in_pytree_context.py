# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# contrived = true
# ///
"""Keeping a tensor in the pytree context of a `nonstrict_trace` argument.

A flatten function returns children, which become graph inputs, and a context, which is stored in
the graph as a constant. A tensor in the context cannot be stored that way. Both `nonstrict_trace`
and `_pytree` are private API.
"""

import torch
from torch.utils._pytree import register_pytree_node


class Batch:
    def __init__(self, values, mask):
        self.values, self.mask = values, mask


register_pytree_node(
    Batch,
    lambda batch: ([batch.values], batch.mask),
    lambda children, mask: Batch(*children, mask),
)


@torch._dynamo.nonstrict_trace
def masked_sum(batch):
    return (batch.values * batch.mask).sum()


@torch.compile(backend="eager")
def score(batch):
    return masked_sum(batch)


result = score(Batch(torch.ones(3), torch.tensor([1.0, 0.0, 1.0])))
