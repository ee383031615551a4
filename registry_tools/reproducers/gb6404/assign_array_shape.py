# /// script
# dependencies = ["torch>=2.16", "numpy"]
# ///
"""Reshaping a NumPy array by assigning to its `shape`.

Dynamo traces arrays as tensors. It can read `shape`, `strides`, `real`, `imag` and `flat` from
them, but has no operation to record for a write.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def row_totals(values):
    grid = values * 2
    grid.shape = (2, 3)
    return grid.sum(axis=1)


result = row_totals(np.arange(6.0))
