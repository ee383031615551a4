# /// script
# [tool.regtool]
# changes = """The module keeps its hooks and its training mode, which each call used to reset.
# Under Inductor the total is the input itself, and not a copy."""
# ///
"""Reset the state itself.

Unlike a second `__init__`, this keeps the module's hooks, submodules and training mode.
"""

import torch
from torch import nn


class Accumulator(nn.Module):
    def __init__(self):
        super().__init__()
        self.total = torch.zeros(3)

    def forward(self, x):
        self.total = torch.zeros(3)
        self.total = self.total + x
        return self.total


result = torch.compile(Accumulator(), backend="eager")(torch.ones(3))
