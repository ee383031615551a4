"""Leave the value in a tensor.

A tensor with no dimensions works wherever the number did in arithmetic. `.item()` also cut off the
gradient, so `detach()` takes over that job.
"""

import torch


@torch.compile(backend="eager")
def quantize(weights):
    scale = weights.abs().max().detach() / 127
    return (weights / scale).round() * scale


result = quantize(torch.tensor([0.3, -1.0, 0.7]))
