# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Passing `model.parameters()` into a compiled function.

That is a generator which was created outside, and Dynamo has no way to take in the objects in its
frame. The message names one of those objects, not the generator.
"""

import torch
from torch import nn

model = nn.Linear(3, 2)


@torch.compile(backend="eager")
def weight_penalty(parameters):
    total = 0.0
    for parameter in parameters:
        total = total + parameter.square().sum()
    return total


result = weight_penalty(model.parameters())
