# /// script
# [tool.regtool]
# compiles = 1
# ///
"""Build it in `__init__`.

As a buffer it follows the module to its device and dtype. If it depends on the input, call the
module once before you compile it.
"""

import torch
from torch import nn


class Rotary(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("table", torch.arange(3.0).cos(), persistent=False)

    def forward(self, x):
        return x * self.table


rotary = torch.compile(Rotary(), backend="eager")
result = [rotary(torch.ones(3)) for _ in range(3)]
