# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Comparing a shape with sizes that are held in a tensor.

Unpacking the tensor gives tensors with no dimensions, so each pair in the comparison gives a
tensor where Python needs a `bool`. Image sizes that went through a `DataLoader` arrive like this.
"""

import torch
import torch.nn.functional as F


@torch.compile(backend="eager")
def fit(image, size):
    height, width = size
    if image.shape[-2:] != (height, width):
        image = F.interpolate(image, (height, width))
    return image / 255


size = torch.tensor([2, 2])
result = fit(torch.ones(1, 1, 2, 2), size)
