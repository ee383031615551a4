# /// script
# dependencies = ["numpy", "torch"]
# ///
"""Draw the numbers outside, and pass them in.

They still come from NumPy's sequence. The caller must know their shape, and move them to the
device.
"""

import numpy as np
import torch

torch._dynamo.config.use_numpy_random_stream = True
np.random.seed(0)


@torch.compile(backend="eager")
def add_noise(x, noise):
    return x + noise


result = add_noise(torch.ones(3), torch.from_numpy(np.random.rand(3)))
