# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Passing a keyword argument through the private `local_map_hop` operator.

Dynamo lines this operator's inputs up with their placements by position, so it takes no keywords.
This is contrived: the public `local_map` is not traced as this operator by default, and the call
below, which lists the settings as Dynamo expects them, fails in eager.
From torch 2.14 the operator takes one more setting, for SPMD types.
"""

import torch
from torch._higher_order_ops.local_map import local_map_hop

placements = ()  # no positional inputs, so none to place
mesh = "cpu"  # stands in for a device mesh, which is not read before the break


def double(shard):
    return shard * 2


@torch.compile(backend="eager", fullgraph=True)
def step(x):
    return local_map_hop(double, placements, placements, None, mesh, False, False, shard=x)


result = step(torch.ones(3))
