# /// script
# [tool.regtool]
# compiles = 2
# example-of = ["changed:dtype"]
# ///
"""Inputs of several dtypes.

A graph is for one dtype. A `float64` often slips in from NumPy.
"""

import torch


@torch.compile(backend="eager")
def scale(x):
    return x.float() * 2


result = [scale(torch.ones(3, dtype=dtype)) for dtype in (torch.float32, torch.float64)]
