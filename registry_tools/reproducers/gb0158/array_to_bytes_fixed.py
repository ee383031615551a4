# /// script
# dependencies = ["numpy"]
# ///
"""Return the array, and serialise it outside.

The caller gets a real NumPy array, so the bytes are the same.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def encode(samples):
    return samples * 2


result = encode(np.arange(3.0)).tobytes()
