"""Building an attribute name from a tensor.

Dynamo resolves attributes at compile time, when the tensor has no value to put in the string.
"""

import types

import torch

scales = types.SimpleNamespace(level0=1.0, level1=0.5)


@torch.compile(backend="eager")
def rescale(x, level):
    return x * getattr(scales, "level{}".format(level))


result = rescale(torch.ones(3), torch.tensor(1))
