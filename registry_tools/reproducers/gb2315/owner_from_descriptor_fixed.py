"""Name the class, and call it directly.

The class can then no longer be swapped through an attribute of another.
"""

import torch


class Table(dict):
    pass


@torch.compile(backend="eager")
def spread(x):
    y = x + 1
    return Table(a=y, b=y)


result = spread(torch.ones(3))
