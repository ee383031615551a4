"""Deleting an attribute through `super()` by a name built from a tensor.

Dynamo records a deletion under the attribute's name. A string formatted from a tensor has no value
until the graph runs.
"""

import torch


class MaskCache:
    def evict(self, layer):
        super().__delattr__(f"mask_{layer}")


@torch.compile(backend="eager")
def finish(x, cache, layer):
    cache.evict(layer)
    return x * 2


cache = MaskCache()
cache.mask_1 = torch.ones(3)
result = finish(torch.ones(3), cache, torch.tensor(1)), list(vars(cache))
