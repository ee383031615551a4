# /// script
# dependencies = ["torch>=2.9", "numpy"]
# ///
"""Converting an array to the `object` dtype.

Dynamo runs NumPy code on tensors, and a tensor cannot hold Python objects. The conversion is
common just before mixing numbers with strings or `None`.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def to_cells(samples):
    return (samples * 2).astype(object)


result = to_cells(np.arange(3.0)).tolist()
