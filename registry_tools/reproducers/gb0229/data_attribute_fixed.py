"""Pass the tensor itself, without `.data`.

`Parameter` already detaches its argument and shares its memory, so nothing else changes.
"""

import torch


@torch.compile(backend="eager")
def scale(x, initial):
    weight = torch.nn.Parameter(initial)
    return x * weight


result = scale(torch.ones(3), torch.full((3,), 2.0))
