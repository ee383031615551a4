"""Calling a parent's `functools.partialmethod` through `super()`.

Dynamo resolves `super()` itself, and can call functions, static methods and class methods. It does
not bind other descriptors, though Python does.
"""

import functools

import torch
from torch import nn


class Scaler(nn.Module):
    def scale(self, x, factor):
        return x * factor

    forward = functools.partialmethod(scale, factor=2)


class ShiftedScaler(Scaler):
    def forward(self, x):
        return super().forward(x) + 1


result = torch.compile(ShiftedScaler(), backend="eager")(torch.ones(3))
