# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# example-of = [
#   "shape:acts word:*cache*|*seq_len* call:max",
#   "shape:acts word:*cache*|*seq_len* fed:max",
# ]
# ///
"""Growing a cache when the largest position passes its end.

The length is computed from the contents of `positions`, so it is a tensor, and the test is a
branch on data. Dynamic RoPE scaling in `transformers` has such a test; in a library, use a setting
that fixes the length, or compile the layers and leave that module out.
"""

import torch
from torch import nn


class Rotary(nn.Module):
    def __init__(self, length):
        super().__init__()
        self.table = torch.arange(length).cos()

    def forward(self, positions):
        if positions.max() >= len(self.table):
            self.table = torch.arange(2 * len(self.table)).cos()
        return self.table[positions]


rotary = torch.compile(Rotary(length=4), backend="eager")
result = rotary(torch.tensor([3, 4, 5]))
