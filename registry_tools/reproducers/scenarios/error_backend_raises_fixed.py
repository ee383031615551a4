"""Use another backend until that one is mended.

`backend="eager"` only traces, so it is no faster than plain PyTorch, but it shows where the fault
lies.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    return x * 2


result = double(torch.ones(3))
