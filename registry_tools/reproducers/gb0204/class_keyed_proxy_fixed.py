"""Key the mapping by name.

Names must be unique. A plain `dict` is the alternative, if the table need not be read-only.
"""

import types

import torch

GAINS = types.MappingProxyType({"ReLU": 1.4, "Tanh": 1.7})


@torch.compile(backend="eager")
def rescale(x):
    return x * GAINS["ReLU"]


result = rescale(torch.ones(3))
