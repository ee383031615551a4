"""Compile the tensor work, and build the dict outside.

The key keeps its hash, which now runs only in eager.
"""

import torch


class WeightKey:
    def __init__(self, weight):
        self.weight = weight

    def __hash__(self):
        return self.weight.data_ptr()


@torch.compile(backend="eager")
def norm(key):
    return key.weight.norm()


key = WeightKey(torch.ones(3))
result = list({key: norm(key)}.values())
