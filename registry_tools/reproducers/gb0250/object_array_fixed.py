# /// script
# dependencies = ["numpy"]
# ///
"""Convert after the compiled function returns.

The numeric work stays in the graph; everything done to the object array runs in NumPy.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def double(samples):
    return samples * 2


result = double(np.arange(3.0)).astype(object).tolist()
