"""Draw the integers with `torch.randint_like`.

It makes a new tensor and needs an explicit upper bound. To refill an existing buffer, `copy_` the
draw into it.
"""

import torch


@torch.compile(backend="eager")
def add_noise(x):
    return x + torch.randint_like(x, 0, 10)


torch.manual_seed(0)
result = add_noise(torch.ones(3))
