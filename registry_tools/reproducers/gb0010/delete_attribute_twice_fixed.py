"""Delete each attribute once.

Where two paths may both clean up, test with `hasattr` first.
"""

import torch


class Cache:
    def __init__(self):
        self.keys = torch.ones(3)
        self.values = torch.ones(3)


@torch.compile(backend="eager")
def flush(x, cache):
    x = x * cache.keys + cache.values
    del cache.keys
    del cache.values
    return x


cache = Cache()
result = flush(torch.ones(3), cache), list(vars(cache))
