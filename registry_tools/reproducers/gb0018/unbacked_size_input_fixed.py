# /// script
# [tool.regtool]
# changes = "Under Inductor this example, whose tensors are fake, crashes the process (torch 2.13)."
# ///
"""Pass the count as a tensor.

It can then be used in arithmetic, but not as a size.
"""

import torch
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.fx.experimental.symbolic_shapes import ShapeEnv


@torch.compile(backend="eager")
def rescale(x, count):
    return x * count


with FakeTensorMode(shape_env=ShapeEnv()):
    x = torch.ones(3)
    count = x.count_nonzero()
    result = rescale(x, count).shape
