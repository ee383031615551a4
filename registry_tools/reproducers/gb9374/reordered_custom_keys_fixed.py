# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Pass the values, not the dictionary.

The function sees them in the same order, but can no longer look up or change entries.
"""

import collections
import dataclasses

import torch


@dataclasses.dataclass(frozen=True)
class Request:
    name: str


@torch.compile(backend="eager")
def stack_cached(values):
    return torch.stack(values)


cache = collections.OrderedDict({Request("a"): torch.ones(3), Request("b"): torch.zeros(3)})
cache.move_to_end(Request("a"))
result = stack_cached(list(cache.values()))
