# /// script
# [tool.regtool]
# changes = """A position past the limit is an error, and a negative one counts from the end of the
# larger table."""
# ///
"""Size the cache for the longest input, once.

You have to know a limit and pay for its memory; a position past it is now an indexing error.
"""

import torch
from torch import nn


class Rotary(nn.Module):
    def __init__(self, length):
        super().__init__()
        self.table = torch.arange(length).cos()

    def forward(self, positions):
        return self.table[positions]


rotary = torch.compile(Rotary(length=1024), backend="eager")
result = rotary(torch.tensor([3, 4, 5]))
