"""List the overloads outside the compiled function.

An overload that is registered later is not in the list.
"""

import torch

OVERLOADS = torch.ops.aten.add.overloads()


@torch.compile(backend="eager")
def add_one(x):
    for name in OVERLOADS:
        if name == "Scalar":
            return torch.ops.aten.add.Scalar(x, 1)
    return x + torch.ones_like(x)


result = add_one(torch.ones(3))
