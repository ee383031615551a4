# /// script
# dependencies = ["torch>=2.10", "numpy"]
# ///
"""Calling a NumPy function that PyTorch has not reimplemented.

Dynamo does not run NumPy: it swaps each function for its counterpart in `torch._numpy`, which
covers only part of the API. `np.polyval` has none.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def calibrate(x):
    return torch.from_numpy(np.polyval([2.0, 0.0, 1.0], x.numpy()))


result = calibrate(torch.arange(3.0, dtype=torch.float64))
