# /// script
# dependencies = ["numpy"]
# ///
"""Convert the array to a list before the call.

Dynamo treats the strings that the function reads as constants, so other values compile it again.
"""

import numpy as np
import torch


@torch.compile(backend="eager")
def average(total, labels):
    return total / len(labels)


labels = np.array(["cat", "dog"])
result = average(torch.ones(3), labels.tolist())
