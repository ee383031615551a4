# /// script
# dependencies = ["torch>=2.13,<2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Using FX's `immutable_dict`, taken from an enum, as a dictionary key.

An `immutable_dict` has a hash, but Dynamo models one that it finds by an enum lookup as a plain
dictionary, which has none. This is contrived: the same key read from a global breaks as GB0008.
Without `fullgraph=True` the key is rebuilt as a `dict` after the break, and raises `TypeError`.
"""

import enum

import torch
from torch.fx.immutable_collections import immutable_dict


class Preset(enum.Enum):
    DOUBLE = immutable_dict(scale=2)


@torch.compile(backend="eager", fullgraph=True)
def run_preset(x, name):
    options = Preset[name].value
    outputs = {}
    outputs[options] = x * options["scale"]
    return list(outputs.values())


result = run_preset(torch.ones(3), "DOUBLE")
