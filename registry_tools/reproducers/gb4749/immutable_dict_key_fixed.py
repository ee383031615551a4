"""Use the preset's name as the key.

Two names for equal options then get an entry each.
"""

import enum

import torch
from torch.fx.immutable_collections import immutable_dict


class Preset(enum.Enum):
    DOUBLE = immutable_dict(scale=2)


@torch.compile(backend="eager")
def run_preset(x, name):
    options = Preset[name].value
    outputs = {}
    outputs[name] = x * options["scale"]
    return list(outputs.values())


result = run_preset(torch.ones(3), "DOUBLE")
