"""Pass the index as a Python `int`.

The function is compiled for each index it sees, so this suits a handful of choices.
"""

import types

import torch

scales = types.SimpleNamespace(level0=1.0, level1=0.5)


@torch.compile(backend="eager")
def rescale(x, level):
    return x * getattr(scales, "level{}".format(level))


result = rescale(torch.ones(3), 1)
