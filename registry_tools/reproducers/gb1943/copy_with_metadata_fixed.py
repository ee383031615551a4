# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Build a new mapping from the items.

The copy has none of the attributes. Where they matter, call `copy.copy` outside the compiled
function.
"""

import collections

import torch

scales = collections.OrderedDict(low=1, high=2)
scales.version = 3


@torch.compile(backend="eager")
def rescale(x, scales):
    local = collections.OrderedDict(scales.items())
    local["high"] = 4
    return x * local["high"]


result = rescale(torch.ones(3), scales)
