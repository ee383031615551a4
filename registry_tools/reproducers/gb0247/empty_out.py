# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Letting an operation resize its `out=` tensor.

Eager grows an empty `out=` tensor to fit. Dynamo's guards are built from the shapes that inputs
had on entry, so it breaks when the call changes one.
"""

import torch


@torch.compile(backend="eager")
def add_into(total, x, y):
    torch.add(x, y, out=total)
    return total


result = add_into(torch.empty(0), torch.ones(3), torch.ones(3))
