"""Move the code to a function with an ordinary name.

The check goes by the name alone. The class's `__setitem__` can call the new function.
"""

import torch


def set_non_negative(x, index, value):
    x[index].fill_(max(value, 0))


@torch.compile(backend="eager")
def reset_first(x):
    set_non_negative(x, 0, -1.0)
    return x * 2


result = reset_first(torch.ones(3))
