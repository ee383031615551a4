"""Calling `itertools.groupby` with a key function that raises.

The key function runs while tracing, and an exception that Dynamo does not model is reported under
this id. Here the pattern has no second group, so eager raises `IndexError` too.
"""

import itertools
import re

import torch

LAYER = re.compile(r"(\w+)\.\w+")


@torch.compile(backend="eager")
def scale_by_layer(x, names):
    layers = itertools.groupby(names, key=lambda name: LAYER.match(name).group(2))
    return [x * len(list(members)) for _, members in layers]


result = scale_by_layer(torch.ones(3), ["fc.weight", "fc.bias", "norm.weight"])
