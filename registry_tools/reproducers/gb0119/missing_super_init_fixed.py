"""Call `super().__init__()` first.

It has to come before any parameter, buffer or submodule is assigned.
"""

import torch
from torch import nn


class Swish(nn.Module):
    def __init__(self):
        super().__init__()

    def forward(self, x):
        return x * x.sigmoid()


activation = Swish()


@torch.compile(backend="eager")
def activate(x):
    return activation(x)


result = activate(torch.ones(3))
