# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# example-of = ["changed:size changed:parameter !changed:static !unseen:recompile_limit"]
# ///
"""Calling one compiled function on parameters of many shapes.

Dynamo keeps a parameter's shape static, even with `dynamic=True`, so an optimizer's update
compiles once for each layer's size.
"""

import torch
from torch import nn


@torch.compile(backend="eager", dynamic=True, fullgraph=True)
def norm(weight):
    return weight.square().sum()


result = [norm(nn.Parameter(torch.ones(size))) for size in range(2, 14)]
