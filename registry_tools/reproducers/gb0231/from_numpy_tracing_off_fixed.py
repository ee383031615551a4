# /// script
# dependencies = ["numpy"]
# ///
"""Convert the array before the call.

`torch.from_numpy` shares the array's memory, so nothing is copied, and the flag can stay off.
"""

import numpy as np
import torch

torch._dynamo.config.trace_numpy = False


@torch.compile(backend="eager")
def double(samples):
    return samples * 2


result = double(torch.from_numpy(np.arange(3.0)))
