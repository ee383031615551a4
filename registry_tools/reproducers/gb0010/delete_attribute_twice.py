# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Deleting the same attribute twice.

Dynamo looks at an attribute's pending value before it deletes it, and finds its own note of the
first deletion. Eager raises `AttributeError`.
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
    del cache.keys
    return x


cache = Cache()
result = flush(torch.ones(3), cache), list(vars(cache))
