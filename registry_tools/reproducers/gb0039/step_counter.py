# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# example-of = [
#   "changed:number !changed:float named:self named:*step*|*count*|*iter* !unseen:recompile_limit",
# ]
# ///
"""Counting steps in an integer attribute of a module.

Dynamo treats a module's integer attributes as constants, so every new count is another compile,
until `recompile_limit`. The id appears only with `fullgraph=True`, as here, or
`fail_on_recompile_limit_hit`; otherwise there is one warning, and later calls run in eager.
"""

import torch
from torch import nn


class Warmup(nn.Module):
    def __init__(self):
        super().__init__()
        self.steps = 0

    def forward(self, x):
        self.steps += 1
        return x * self.steps / 100


warmup = torch.compile(Warmup(), backend="eager", fullgraph=True)
result = [warmup(torch.ones(3)) for _ in range(10)]
