# /// script
# [tool.regtool]
# contrived = true
# ///
"""Passing a symbolic size that has no example value.

Dynamo turns a `SymInt` argument into a symbol of its own, starting from the example value.
Shape-analysis code that runs a model on fake tensors gets sizes without one from `nonzero` or
`item`; the script uses the private `FakeTensorMode` for that.
"""

import torch
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.fx.experimental.symbolic_shapes import ShapeEnv


@torch.compile(backend="eager")
def rescale(x, count):
    return x * count


with FakeTensorMode(shape_env=ShapeEnv()):
    x = torch.ones(3)
    count = x.nonzero().size(0)
    result = rescale(x, count).shape
