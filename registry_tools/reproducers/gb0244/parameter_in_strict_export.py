# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Creating a `torch.nn.Parameter` in `forward` during strict export.

`torch.compile` can make such a parameter in Python code that runs before the graph. An exported
program is only the graph, so `torch.export.export` with `strict=True` raises instead.
"""

import torch


class Scale(torch.nn.Module):
    def forward(self, x):
        return x * torch.nn.Parameter(torch.full((3,), 2.0))


x = torch.ones(3)
result = torch.export.export(Scale(), (x,), strict=True).module()(x)
