# /// script
# dependencies = ["torch>=2.13,<2.14"]
# ///
"""Calling `__str__` through a built-in class, as in `object.__str__(value)`.

This spelling takes another route through Dynamo than `str(value)` does. For an argument that the
function has not used yet, that route can convert only constants.
"""

import torch


@torch.compile(backend="eager")
def pool(x, dims):
    label = object.__str__(dims)
    return x.sum(dims), label


result = pool(torch.ones(2, 3), [0, 1])
