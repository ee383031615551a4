# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Calling `__new__` on a built-in type directly.

Dynamo models `__new__` for `object` and for the common containers and scalars. `slice`, `range`,
`type` and the exceptions can be made only by calling the type.
"""

import torch


@torch.compile(backend="eager")
def head(x):
    window = slice.__new__(slice, 0, 2)
    return x[window] * 2


result = head(torch.ones(3))
