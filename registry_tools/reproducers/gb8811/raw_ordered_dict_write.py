# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Passing an `OrderedDict` that was written to through `dict.__setitem__`.

An `OrderedDict` keeps its order in a linked list beside the ordinary storage, and the methods of
`dict` update only the storage. Dynamo refuses an input in which the two disagree.
"""

import collections

import torch


@torch.compile(backend="eager")
def rescale(x, options):
    return x * options["scale"] + options["shift"]


options = collections.OrderedDict(scale=2.0)
dict.__setitem__(options, "shift", 1.0)
result = rescale(torch.ones(3), options)
