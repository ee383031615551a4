# /// script
# dependencies = ["torch>=2.10", "numpy"]
# ///
"""Drawing from `np.random` with `use_numpy_random_stream` turned on.

By default Dynamo replaces these calls with PyTorch's generator, which gives other numbers. This
flag of `torch._dynamo.config` asks for NumPy's own sequence, which cannot be drawn in a graph.
"""

import numpy as np
import torch

torch._dynamo.config.use_numpy_random_stream = True
np.random.seed(0)


@torch.compile(backend="eager")
def add_noise(x):
    return x + torch.from_numpy(np.random.rand(3))


result = add_noise(torch.ones(3))
