# /// script
# dependencies = ["torch<2.14"]
# ///
"""Calling `__str__` through a built-in class, as in `object.__str__(value)`.

This spelling takes another route through Dynamo than `str(value)` does. For an argument of the
compiled function, that route can convert only constants.
"""

import torch


@torch.compile(backend="eager")
def pool(x, dims):
    return x.sum(dims), object.__str__(dims)


result = pool(torch.ones(2, 3), [0, 1])
