# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Indexing a specialized module's own `__getitem__` with a tuple.

Dynamo inlines that method only for a constant `str` or `int`. `torch.compile` specializes a module
only if it sets the undocumented `torchdynamo_force_dynamic = False`.
"""

import torch
from torch import nn


class Grid(nn.Module):
    torchdynamo_force_dynamic = False

    def __init__(self):
        super().__init__()
        self.table = torch.eye(3)

    def __getitem__(self, position):
        return self.table[position]


grid = Grid()


@torch.compile(backend="eager")
def weigh(x):
    return x * grid[1, 1]


result = weigh(torch.ones(3))
