"""Writing a module whose `__init__` does not call `super().__init__()`.

Without that call the module has none of the dictionaries for parameters and hooks that `nn.Module`
relies on. Calling it fails in eager too, with an `AttributeError`.
"""

import torch
from torch import nn


class Swish(nn.Module):
    def __init__(self):
        pass

    def forward(self, x):
        return x * x.sigmoid()


activation = Swish()


@torch.compile(backend="eager")
def activate(x):
    return activation(x)


result = activate(torch.ones(3))
