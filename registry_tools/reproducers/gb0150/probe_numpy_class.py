# /// script
# dependencies = ["numpy"]
# ///
"""Calling `hasattr` on a NumPy class.

Dynamo stands in for NumPy classes and functions with objects that it can call but not inspect.
Feature tests that tell NumPy versions apart run into this.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def transpose(values):
    return values.swapaxes(0, 1) if hasattr(np.ndarray, "mT") else values.T


result = transpose(np.ones((2, 3)))
