# /// script
# dependencies = ["torch>=2.10", "numpy"]
# ///
"""Passing a computed value to `np.finfo` instead of a dtype.

NumPy accepts a scalar and takes its type. Dynamo calls the real `np.finfo` while tracing, when the
scalar does not exist yet. After the break the scalar comes back as an array, which `np.finfo`
rejects, so the compiled call raises `ValueError` though eager runs.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def normalize(values):
    total = np.sum(values)
    return values / (total + np.finfo(total).eps)


result = torch.from_numpy(normalize(np.ones(3)))
