# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Passing a reordered `OrderedDict` whose keys define their own hash.

After `move_to_end`, the order of iteration differs from the order of storage. Reproducing both
would call the `__hash__` and `__eq__` of the keys more often than eager does, so Dynamo declines;
an LRU cache keyed by dataclasses is the usual case.
"""

import collections
import dataclasses

import torch


@dataclasses.dataclass(frozen=True)
class Request:
    name: str


@torch.compile(backend="eager")
def stack_cached(cache):
    return torch.stack(list(cache.values()))


cache = collections.OrderedDict({Request("a"): torch.ones(3), Request("b"): torch.zeros(3)})
cache.move_to_end(Request("a"))
result = stack_cached(cache)
