"""Turning a float tensor into a list.

Dynamo can follow `tolist` only for signed integer tensors, whose elements become symbolic
integers. Floats and booleans break even with `capture_scalar_outputs` on.
"""

import torch


@torch.compile(backend="eager")
def blend(layers, weights):
    return sum(layer * weight for layer, weight in zip(layers, weights.tolist()))


result = blend(torch.ones(2, 3), torch.tensor([0.25, 0.75]))
