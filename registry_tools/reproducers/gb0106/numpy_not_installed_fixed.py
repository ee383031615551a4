"""Return the tensor, and make a list of it outside the compiled function.

This needs no NumPy. Where the caller must have an array, install NumPy instead.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    return x * 2


result = double(torch.ones(3)).tolist()
