# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Reorder the mapping outside the compiled function.

The caller now does the bookkeeping, in eager.
"""

import collections

import torch

cache = collections.OrderedDict(small=torch.ones(3), large=torch.zeros(3))


@torch.compile(backend="eager")
def apply_mask(x, key):
    return x * cache[key]


cache.move_to_end("small")
result = apply_mask(torch.ones(3), "small"), list(cache)
