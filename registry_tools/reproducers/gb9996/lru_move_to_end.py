# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Calling `move_to_end` on an `OrderedDict` from outside the function.

Dynamo applies changes to an existing mapping after the graph has run, and cannot do that for a
change of order. Hand-written LRU caches do this on every hit.
"""

import collections

import torch

cache = collections.OrderedDict(small=torch.ones(3), large=torch.zeros(3))


@torch.compile(backend="eager")
def apply_mask(x, key):
    cache.move_to_end(key)
    return x * cache[key]


result = apply_mask(torch.ones(3), "small"), list(cache)
