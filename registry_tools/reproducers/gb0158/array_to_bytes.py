# /// script
# dependencies = ["numpy"]
# ///
"""Serialising an array with `tobytes`.

The bytes are the array's data, which does not exist during tracing, and a graph has no value of
type `bytes` to put them in.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def encode(samples):
    return (samples * 2).tobytes()


result = encode(np.arange(3.0))
