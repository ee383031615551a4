"""Make the text outside the compiled function.

It is made once, so it does not follow later changes to the underlying dictionary.
"""

import types

import torch

OPTIONS = types.MappingProxyType({"scale": 2})
DESCRIPTION = repr(OPTIONS)


@torch.compile(backend="eager")
def rescale(x):
    return x * OPTIONS["scale"], DESCRIPTION


result = rescale(torch.ones(3))
