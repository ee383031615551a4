# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Write through the `OrderedDict` itself.

In a subclass that must bypass its own `__setitem__`, call the one of `OrderedDict`, not of `dict`.
"""

import collections

import torch


@torch.compile(backend="eager")
def rescale(x, options):
    return x * options["scale"] + options["shift"]


options = collections.OrderedDict(scale=2.0)
options["shift"] = 1.0
result = rescale(torch.ones(3), options)
