# /// script
# dependencies = ["torch>=2.10", "numpy"]
# ///
"""Calling NumPy with `torch._dynamo.config.trace_numpy` turned off.

By default Dynamo translates NumPy calls into PyTorch operations. With the flag off, each call runs
in real NumPy, between two graphs.
"""

import numpy as np
import torch

torch._dynamo.config.trace_numpy = False


@torch.compile(backend="eager")
def scale_scores(scores):
    return scores / np.sqrt(scores.shape[-1])


result = scale_scores(torch.ones(4))
