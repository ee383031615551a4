# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Calling `repr()` on an inner function that captures a tensor.

To get the text Dynamo builds the real function, which needs a constant for every captured
variable.
"""

import torch


@torch.compile(backend="eager")
def center(x):
    mean = x.mean()

    def shift(value):
        return value - mean

    return shift(x), repr(shift)


centered, step = center(torch.arange(3.0))
result = centered, "shift" in step
