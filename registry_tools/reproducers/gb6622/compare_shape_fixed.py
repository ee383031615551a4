"""Pass the sizes as Python ints.

Dynamo then settles the comparison while tracing. Convert them before they go to the GPU, and
expect a recompile when they change.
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
result = fit(torch.ones(1, 1, 2, 2), size.tolist())
