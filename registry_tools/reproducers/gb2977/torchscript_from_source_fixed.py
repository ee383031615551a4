"""Write the function in Python.

Source that is only available as text at run time can no longer be used.
"""

import torch


def double(x):
    return x * 2


@torch.compile(backend="eager")
def step(x):
    return double(x) + 1


result = step(torch.ones(3))
