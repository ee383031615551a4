# /// script
# dependencies = ["numpy"]
# ///
"""Let `np.ones_like` carry the dtype over.

The `_like` functions cover allocation. Code that branches on the dtype should test it outside and
pass in the answer.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def add_one(samples):
    return samples + np.ones_like(samples)


result = add_one(np.arange(3, dtype=np.float32))
