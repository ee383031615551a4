# /// script
# [tool.regtool]
# changes = "The label is the name alone, without the enclosing scope and the address."
# ///
"""Use the function's `__name__`.

The name is known at compile time. It lacks the enclosing scope and the address that `repr()`
shows.
"""

import torch


@torch.compile(backend="eager")
def center(x):
    mean = x.mean()

    def shift(value):
        return value - mean

    return shift(x), shift.__name__


centered, step = center(torch.arange(3.0))
result = centered, "shift" in step
