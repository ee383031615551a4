# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Branching on copy-on-write state in a strictly exported module.

`torch.compile` guards on the answer of the private `torch._C._is_cow_tensor`. An exported program
has no such guard, so `torch.export.export(strict=True)` fails rather than fix one branch for good.
"""

import torch


class Increment(torch.nn.Module):
    def forward(self, x):
        if torch._C._is_cow_tensor(x):
            x = x.clone()
        return x + 1


program = torch.export.export(Increment(), (torch.ones(3),), strict=True)
result = program.module()(torch.ones(3))
