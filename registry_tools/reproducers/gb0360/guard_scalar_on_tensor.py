# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Passing a tensor to `guard_scalar`.

`guard_scalar` pins a symbolic Python number to its present value. A tensor is not one, even with a
single element, and eager rejects it too.
"""

import torch
from torch.fx.experimental.symbolic_shapes import guard_scalar


@torch.compile(backend="eager")
def tile(x, repeats):
    return x.repeat(guard_scalar(repeats))


result = tile(torch.ones(3), torch.tensor(2))
