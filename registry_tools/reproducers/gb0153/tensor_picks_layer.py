"""Choosing a layer of a specialized `nn.ModuleList` with a tensor.

The graph holds the operations of one layer, so the index must be known while tracing. This id
belongs to modules that are specialized, which `torch.compile` does only if they set the
undocumented `torchdynamo_force_dynamic = False`.
"""

import torch
from torch import nn


class Experts(nn.ModuleList):
    torchdynamo_force_dynamic = False


experts = Experts([nn.ReLU(), nn.Tanh()])


@torch.compile(backend="eager")
def route(x, choice):
    return experts[choice](x)


result = route(torch.ones(3), torch.tensor(1))
