# /// script
# dependencies = ["torch<2.16"]
# ///
"""Reading a `MappingProxyType` after changing a dictionary.

Dynamo does not know which dictionary is behind a proxy made outside the function. A write to any
existing dictionary, even an unrelated one, makes it distrust the proxy.
"""

import types

import torch

settings = types.MappingProxyType({"scale": 2})
stats = {"calls": 0}


@torch.compile(backend="eager")
def rescale(x):
    stats["calls"] += 1
    return x * settings["scale"]


result = rescale(torch.ones(3)), stats
