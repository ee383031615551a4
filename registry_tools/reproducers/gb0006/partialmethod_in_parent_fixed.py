"""Define the parent's method with `def`.

This needs a change to the parent class. If that is not yours, call the underlying method with the
bound arguments.
"""

import torch
from torch import nn


class Scaler(nn.Module):
    def scale(self, x, factor):
        return x * factor

    def forward(self, x):
        return self.scale(x, factor=2)


class ShiftedScaler(Scaler):
    def forward(self, x):
        return super().forward(x) + 1


result = torch.compile(ShiftedScaler(), backend="eager")(torch.ones(3))
