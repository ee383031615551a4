# /// script
# dependencies = ["numpy"]
# ///
"""Read the version from the `numpy` module.

The string is a constant to Dynamo, and adds nothing to the graph.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def double(samples):
    return samples * 2, np.__version__


result = double(np.arange(3.0))
