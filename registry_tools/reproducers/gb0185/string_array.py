# /// script
# dependencies = ["numpy"]
# ///
"""Passing a NumPy array of strings.

Dynamo traces NumPy code by converting each array to a tensor. Strings, objects and dates have no
tensor dtype, so even asking for the length of such an array breaks the graph.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def average(total, labels):
    return total / len(labels)


labels = np.array(["cat", "dog"])
result = average(torch.ones(3), labels)
