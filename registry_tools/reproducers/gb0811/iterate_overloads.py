# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Looping over the overloads of a `torch.ops` operator.

Iterating an operator yields the names of its overloads. Dynamo models the operator only as
something to call.
"""

import torch


@torch.compile(backend="eager")
def add_one(x):
    for name in torch.ops.aten.add:
        if name == "Scalar":
            return torch.ops.aten.add.Scalar(x, 1)
    return x + torch.ones_like(x)


result = add_one(torch.ones(3))
