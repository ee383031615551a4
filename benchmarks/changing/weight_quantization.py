"""Measure the int8 rounding error of each layer of a tapering MLP with one compiled function."""

from itertools import pairwise

import torch
from torch import nn


@torch.compile(backend="eager")
def rounding_error(weight):
    scale = weight.abs().amax(dim=1, keepdim=True) / 127
    restored = (weight / scale).round().clamp(-127, 127) * scale
    return (restored - weight).square().mean()


torch.manual_seed(0)
widths = [96, 80, 72, 64, 56, 48, 40, 32, 24, 16, 12, 8, 4]
layers = nn.ModuleList(nn.Linear(n_in, n_out) for n_in, n_out in pairwise(widths))
with torch.no_grad():
    errors = [rounding_error(layer.weight).item() for layer in layers]
print(max(errors))
