"""Grow a dense tensor with `pad`.

The new rows and columns are stored zeros, so they take memory. Resize a real sparse tensor outside
the compiled function.
"""

import torch


@torch.compile(backend="eager")
def grow(x):
    return torch.nn.functional.pad(x * 2, (0, 1, 0, 1))


result = grow(torch.eye(2))
