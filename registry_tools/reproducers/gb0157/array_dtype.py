# /// script
# dependencies = ["numpy"]
# ///
"""Reading a NumPy array's `dtype`.

Inside a graph an array is really a tensor, and Dynamo does not translate its `dtype`, `flags` or
`base` back into NumPy's objects. `shape`, `ndim` and `size` are fine.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def add_one(samples):
    return samples + np.ones(samples.shape, dtype=samples.dtype)


result = add_one(np.arange(3, dtype=np.float32))
