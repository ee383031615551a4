# /// script
# [tool.regtool]
# changes = "Under Inductor, `x * 1` gives `x` itself and no copy (torch 2.16)."
# ///
"""Make the attribute a tuple.

A tuple of numbers counts as a constant. It can be replaced, but not changed in place.
"""

import torch
from torch import nn


class Pyramid(nn.Module):
    torchdynamo_force_dynamic = False
    scales = (1, 2)

    def forward(self, x):
        return [x * scale for scale in self.scales]


pyramid = Pyramid()


@torch.compile(backend="eager")
def expand(x):
    return pyramid(x)


result = expand(torch.ones(3))
