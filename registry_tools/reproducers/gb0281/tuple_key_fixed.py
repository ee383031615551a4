"""Drop `torchdynamo_force_dynamic = False`.

Dynamo then traces the module like any other object, with any key, and guards on each attribute
that it reads.
"""

import torch
from torch import nn


class Grid(nn.Module):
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
