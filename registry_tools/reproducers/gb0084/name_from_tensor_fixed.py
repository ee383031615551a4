"""Build the name from a Python `int`.

Each name gets a graph of its own.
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
result = finish(torch.ones(3), cache, 1), list(vars(cache))
