"""Read from the proxy before the write.

This is the same program only if the write does not change the entry that is read.
"""

import types

import torch

settings = types.MappingProxyType({"scale": 2})
stats = {"calls": 0}


@torch.compile(backend="eager")
def rescale(x):
    scale = settings["scale"]
    stats["calls"] += 1
    return x * scale


result = rescale(torch.ones(3)), stats
