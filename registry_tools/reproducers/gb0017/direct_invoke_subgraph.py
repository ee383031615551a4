# /// script
# [tool.regtool]
# contrived = true
# ///
"""Calling the private `invoke_subgraph` operator directly.

Dynamo emits this operator itself, for a region that it has traced and given an identifier. It does
not accept one written by hand.
"""

import torch
from torch._higher_order_ops import invoke_subgraph


def block(x):
    return (x.sin(),)


@torch.compile(backend="eager")
def model(x):
    return invoke_subgraph(block, "block", x)[0]


result = model(torch.ones(3))
