"""Reading a parent's class attribute through `super()` when it is zero.

Dynamo's search of the parent classes passes over false values such as `0`, `False` and `None`, and
so finds nothing, though eager does. A name that no parent defines gives the same break.
"""

import torch
from torch import nn


class Layer(nn.Module):
    offset = 0


class ShiftedLayer(Layer):
    def forward(self, x):
        return x + super().offset + 1


result = torch.compile(ShiftedLayer(), backend="eager")(torch.ones(3))
