"""Read the attribute from the parent class by name.

This fixes the class at which the search starts, which matters only with multiple inheritance.
"""

import torch
from torch import nn


class Layer(nn.Module):
    offset = 0


class ShiftedLayer(Layer):
    def forward(self, x):
        return x + Layer.offset + 1


result = torch.compile(ShiftedLayer(), backend="eager")(torch.ones(3))
