"""Convert the index to an `int` before the call.

Each choice gets a graph of its own, and on a GPU the conversion waits for the value.
"""

import torch
from torch import nn


class Experts(nn.ModuleList):
    torchdynamo_force_dynamic = False


experts = Experts([nn.ReLU(), nn.Tanh()])


@torch.compile(backend="eager")
def route(x, choice):
    return experts[choice](x)


result = route(torch.ones(3), int(torch.tensor(1)))
