"""Creating a `namedtuple` class with a tensor as a default.

Dynamo creates the class at compile time, so everything passed to `namedtuple` has to be a
constant.
"""

import collections

import torch


@torch.compile(backend="eager")
def masked(x):
    Batch = collections.namedtuple("Batch", ["values", "mask"], defaults=[x > 0])
    batch = Batch(x)
    return batch.values * batch.mask


result = masked(torch.tensor([-1.0, 2.0]))
