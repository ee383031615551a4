# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Compile with `dynamic=False`.

The size is then a constant. Every new length compiles the function again, up to the recompile
limit.
"""

import torch


@torch.compile(backend="eager", dynamic=False)
def reset_flags(x):
    flags = bytearray(b"old")
    flags.__init__(x.shape[0])
    return x * len(flags)


result = reset_flags(torch.ones(4))
