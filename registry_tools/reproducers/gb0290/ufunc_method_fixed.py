# /// script
# dependencies = ["numpy", "torch"]
# ///
"""Use the plain function that does the same.

`np.cumsum`, `np.sum` and `np.outer` cover the common cases. Give the axis: a ufunc's methods
default to 0, while these work on the flattened array.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def running_total(values):
    return np.cumsum(values, axis=0)


result = torch.from_numpy(running_total(np.ones(3)))
