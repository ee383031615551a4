"""Running `__init__` again on an existing module.

Dynamo traces `nn.Module.__init__` only for a module created inside the compiled code, and only
with no arguments. Using `__init__` as a reset works in eager.
"""

import torch
from torch import nn


class Accumulator(nn.Module):
    def __init__(self):
        super().__init__()
        self.total = torch.zeros(3)

    def forward(self, x):
        self.__init__()
        self.total = self.total + x
        return self.total


result = torch.compile(Accumulator(), backend="eager")(torch.ones(3))
