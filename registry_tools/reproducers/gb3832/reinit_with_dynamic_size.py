# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Resetting a `bytearray` through `__init__` with a dynamic size.

Dynamo keeps the real bytes of a `bytearray` while tracing, so it needs a concrete length.
`dynamic=True` makes the length a symbol.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def reset_flags(x):
    flags = bytearray(b"old")
    flags.__init__(x.shape[0])
    return x * len(flags)


result = reset_flags(torch.ones(4))
