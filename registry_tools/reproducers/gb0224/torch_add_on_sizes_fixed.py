"""Add the sizes with Python's `+`.

The sum stays a symbolic integer, so it has none of a tensor's methods.
"""

import os

import torch

os.environ["TENSORIFY_PYTHON_SCALARS"] = "0"


@torch.compile(backend="eager", dynamic=True)
def scale(x):
    return x / (x.shape[0] + x.shape[1])


result = scale(torch.ones(2, 3))
