"""Compile the function as Python's compiler made it.

The copy is made while tracing, so the compiled function does not pay for it.
"""

from types import MappingProxyType

import torch


def add(x, options):
    return torch.add(x, x, **options)


result = torch.compile(add, backend="eager")(torch.ones(3), MappingProxyType({"alpha": 2}))
