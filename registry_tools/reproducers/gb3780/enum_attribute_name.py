# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Reading an object whose attribute was set with a string enum as its name.

`setattr` accepts a `str` subclass and keeps it as the key in `__dict__`. Dynamo can guard only on
keys that are plain literals.
"""

import enum

import torch


class Field(str, enum.Enum):
    SCALE = "scale"


class Options:
    pass


options = Options()
vars(options)[Field.SCALE] = 2


@torch.compile(backend="eager")
def rescale(x, options):
    return x * vars(options)["scale"]


result = rescale(torch.ones(3), options)
