# /// script
# dependencies = ["torch>=2.13,<2.16"]
# ///
"""Calling `repr` on a `MappingProxyType`.

Dynamo builds the text itself, type by type, and has no rule for a read-only mapping. Loggers, weak
references and streams give the same id.
"""

import types

import torch

OPTIONS = types.MappingProxyType({"scale": 2})


@torch.compile(backend="eager")
def rescale(x):
    return x * OPTIONS["scale"], repr(OPTIONS)


result = rescale(torch.ones(3))
