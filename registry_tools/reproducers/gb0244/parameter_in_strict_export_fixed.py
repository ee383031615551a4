# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# changes = "The weight is part of `state_dict`, and persists between calls."
# ///
"""Create the parameter in `__init__`.

It becomes part of the exported state, and its shape can no longer depend on the input.
"""

import torch


class Scale(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.full((3,), 2.0))

    def forward(self, x):
        return x * self.weight


x = torch.ones(3)
result = torch.export.export(Scale(), (x,), strict=True).module()(x)
