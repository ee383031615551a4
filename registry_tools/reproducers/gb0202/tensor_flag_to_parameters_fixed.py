# /// script
# dependencies = ["torch!=2.10.*"]
# ///
"""Pass the flag as a Python `bool`.

Each of its two values gets a graph of its own.
"""

import torch
from torch import nn


class Projection(nn.Linear):
    torchdynamo_force_dynamic = False


torch.manual_seed(0)
projection = Projection(2, 2)


@torch.compile(backend="eager")
def weight_penalty(recurse):
    return sum(p.square().sum() for p in projection.parameters(recurse=recurse))


result = weight_penalty(True)
