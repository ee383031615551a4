"""Pass a Python number.

The function is compiled again for each new value, which is what `guard_scalar` asks for.
"""

import torch
from torch.fx.experimental.symbolic_shapes import guard_scalar


@torch.compile(backend="eager")
def tile(x, repeats):
    return x.repeat(guard_scalar(repeats))


result = tile(torch.ones(3), 2)
