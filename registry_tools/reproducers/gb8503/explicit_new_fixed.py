# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Call the type.

That runs `__init__` too, which matters only for types that have one, such as exceptions.
"""

import torch


@torch.compile(backend="eager")
def head(x):
    window = slice(0, 2)
    return x[window] * 2


result = head(torch.ones(3))
