# /// script
# [tool.regtool]
# example-of = [
#   "shape:if call:rand !shape:in-loop",
#   "shape:if fed:rand !shape:in-loop",
#   "shape:chooses call:rand",
# ]
# ///
"""Applying a step with some probability.

`torch.rand` gives a tensor, so comparing it with the probability is a branch on data.
"""

import torch


@torch.compile(backend="eager")
def augment(image):
    if torch.rand([]) < 0.5:
        image = image.flip(-1)
    return image * 2


result = augment(torch.arange(4.0))
