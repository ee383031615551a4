"""Make a new one.

Other references to the old `bytearray` no longer see the reset.
"""

import torch


@torch.compile(backend="eager")
def reset_flags(x):
    flags = bytearray(b"old")
    flags = bytearray(x.shape[0])
    return x * len(flags)


result = reset_flags(torch.ones(4))
