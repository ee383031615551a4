# /// script
# dependencies = ["numpy"]
# ///
"""Draw outside, and pass the number in as a tensor.

The caller now does the drawing. A tensor is an ordinary input of the graph, whereas a Python float
that changes between calls can cause a recompile.
"""

import numpy as np
import torch

rng = np.random.default_rng(0)


@torch.compile(backend="eager")
def mixup(first, second, weight):
    return weight * first + (1 - weight) * second


result = mixup(torch.ones(3), torch.zeros(3), torch.tensor(rng.beta(0.4, 0.4)))
