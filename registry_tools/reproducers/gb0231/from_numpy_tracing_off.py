# /// script
# dependencies = ["torch>=2.9", "numpy"]
# ///
"""Calling `torch.from_numpy` while `trace_numpy` is off.

With `torch._dynamo.config.trace_numpy = False`, an array is not made an input of the graph, so
there is nothing for the conversion to start from.
"""

import numpy as np
import torch

torch._dynamo.config.trace_numpy = False


@torch.compile(backend="eager")
def double(samples):
    return torch.from_numpy(samples) * 2


result = double(np.arange(3.0))
