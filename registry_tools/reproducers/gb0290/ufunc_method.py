# /// script
# dependencies = ["torch>=2.10", "numpy"]
# ///
"""Calling a method of a NumPy ufunc.

Dynamo translates `np.add(a, b)`, but not the methods that a ufunc carries, such as `reduce`,
`accumulate` and `outer`.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def running_total(values):
    return np.add.accumulate(values)


result = torch.from_numpy(running_total(np.ones(3)))
