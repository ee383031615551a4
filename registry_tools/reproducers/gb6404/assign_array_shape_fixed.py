# /// script
# dependencies = ["numpy", "torch>=2.16"]
# ///
"""Call `reshape` and keep what it returns.

Other references to the array keep the old shape.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def row_totals(values):
    grid = values * 2
    grid = grid.reshape(2, 3)
    return grid.sum(axis=1)


result = row_totals(np.arange(6.0))
