# /// script
# dependencies = ["numpy", "torch"]
# [tool.regtool]
# changes = "The epsilon is that of `float64`, whatever the dtype of the input."
# ///
"""Name the dtype.

The limit no longer follows the input, so keep the two in step, or pass the dtype as an argument.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def normalize(values):
    total = np.sum(values)
    return values / (total + np.finfo(np.float64).eps)


result = torch.from_numpy(normalize(np.ones(3)))
