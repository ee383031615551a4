# /// script
# [tool.regtool]
# changes = "`tree_map` and the other pytree functions now reach the mask too."
# ///
"""Return every tensor among the children.

Other pytree users see the change too: `tree_map` now reaches the mask.
"""

import torch
from torch.utils._pytree import register_pytree_node


class Batch:
    def __init__(self, values, mask):
        self.values, self.mask = values, mask


register_pytree_node(
    Batch,
    lambda batch: ([batch.values, batch.mask], None),
    lambda children, _: Batch(*children),
)


@torch._dynamo.nonstrict_trace
def masked_sum(batch):
    return (batch.values * batch.mask).sum()


@torch.compile(backend="eager")
def score(batch):
    return masked_sum(batch)


result = score(Batch(torch.ones(3), torch.tensor([1.0, 0.0, 1.0])))
