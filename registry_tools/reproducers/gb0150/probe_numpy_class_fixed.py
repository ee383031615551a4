# /// script
# dependencies = ["numpy"]
# ///
"""Make the test once, at module level.

The answer cannot change while the program runs, so nothing is lost.
"""

import numpy as np
import torch

HAS_MT = hasattr(np.ndarray, "mT")


@torch.compile(backend="eager")
def transpose(values):
    return values.swapaxes(0, 1) if HAS_MT else values.T


result = transpose(np.ones((2, 3)))
