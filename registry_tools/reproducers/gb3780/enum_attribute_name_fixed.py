"""Set the attribute with the enum's `value`.

The key is then a plain `str`. Attribute access works as before.
"""

import enum

import torch


class Field(str, enum.Enum):
    SCALE = "scale"


class Options:
    pass


options = Options()
vars(options)[Field.SCALE.value] = 2


@torch.compile(backend="eager")
def rescale(x, options):
    return x * vars(options)["scale"]


result = rescale(torch.ones(3), options)
