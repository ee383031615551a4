# /// script
# dependencies = ["numpy"]
# ///
"""Reading `__version__` from an array instead of from NumPy.

Only the module has this attribute, so eager raises `AttributeError` as well.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def double(samples):
    return samples * 2, samples.__version__


result = double(np.arange(3.0))
