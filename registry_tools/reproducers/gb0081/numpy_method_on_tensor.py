# /// script
# dependencies = ["torch<2.10"]
# ///
"""Calling a NumPy method on an intermediate tensor.

It happens when code written for arrays is given a tensor, and eager raises `AttributeError` too.
"""

import torch


@torch.compile(backend="eager")
def to_percent(x):
    return (x * 100).astype(torch.int64)


result = to_percent(torch.ones(3))
