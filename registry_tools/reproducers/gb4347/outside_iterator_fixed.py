# /// script
# dependencies = ["torch<2.14"]
# ///
"""Call `next` in the caller, and pass the item.

The function can no longer decide how many items to take; if it needs several, pass a list.
"""

import itertools

import torch

batches = itertools.cycle([torch.ones(3), torch.zeros(3)])


@torch.compile(backend="eager")
def score(batch):
    return batch.square().sum()


result = score(next(batches))
