"""Iterate over the tensor itself.

Each weight is then a tensor with no dimensions. That serves for arithmetic, but not for an `if` or
anything else that needs a Python number.
"""

import torch


@torch.compile(backend="eager")
def blend(layers, weights):
    return sum(layer * weight for layer, weight in zip(layers, weights.detach()))


result = blend(torch.ones(2, 3), torch.tensor([0.25, 0.75]))
