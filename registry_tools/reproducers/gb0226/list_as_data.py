# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Making a `torch.nn.Parameter` from a list.

Unlike `torch.tensor`, `Parameter` does not convert its argument, so this fails in eager too.
`Parameter()` with no data is valid in eager, and gives the same break.
"""

import torch


@torch.compile(backend="eager")
def scale(x):
    weight = torch.nn.Parameter([1.0, 2.0, 3.0])
    return x * weight


result = scale(torch.ones(3))
