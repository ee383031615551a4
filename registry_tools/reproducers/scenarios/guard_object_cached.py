# /// script
# [tool.regtool]
# compiles = 2
# example-of = ["changed:object changed:was-none changed:set-inside"]
# ///
"""Building a table at the first call, and keeping it on the module.

The first graph is for a module that has no table. It stores one, so it never fits again.
"""

import torch
from torch import nn


class Rotary(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = None

    def forward(self, x):
        if self.table is None:
            self.table = torch.arange(3.0).cos()
        return x * self.table


rotary = torch.compile(Rotary(), backend="eager")
result = [rotary(torch.ones(3)) for _ in range(3)]
