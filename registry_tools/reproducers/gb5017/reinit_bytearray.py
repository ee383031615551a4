# /// script
# dependencies = ["torch>=2.15,<2.16"]
# ///
"""Resetting a `bytearray` by calling `__init__` again.

Dynamo knows how to construct one, but has no model of running the initialiser on one that exists.
"""

import torch


@torch.compile(backend="eager")
def reset_flags(x):
    flags = bytearray(b"old")
    flags.__init__(x.shape[0])
    return x * len(flags)


result = reset_flags(torch.ones(4))
