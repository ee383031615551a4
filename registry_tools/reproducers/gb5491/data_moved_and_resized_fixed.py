"""Swap the placeholder in after the compiled function returns.

The memory is held until then, so the rest of the graph cannot reuse it.
"""

import torch


@torch.compile(backend="eager")
def use(cache):
    total = cache.sum()
    return total


cache = torch.ones(3, device="meta:0")
total = use(cache)
cache.data = torch.empty(0, device="meta:1")
result = total.shape, cache.shape
