"""Define the class at module level and pass the tensor in.

The methods can no longer see the function's locals, so each one they need becomes an argument. The
flag is not needed.
"""

import torch


class Shift:
    def apply(self, value, offset):
        return value - offset


@torch.compile(backend="eager")
def center(x):
    offset = x.mean()
    return Shift().apply(x, offset)


result = center(torch.arange(3.0))
