# /// script
# dependencies = ["torch>=2.10,<2.13"]
# ///
"""Giving `torch._check` a bound method as its message.

The message is stored in the graph as a function of no arguments, to be called if the check fails.
A bound method would lose its `self` that way, so Dynamo breaks even though the check passes.
"""

import torch


class RowSums(torch.nn.Module):
    def rank_message(self):
        return "expected a matrix"

    def forward(self, x):
        torch._check(x.dim() == 2, self.rank_message)
        return x.sum(dim=1)


result = torch.compile(RowSums(), backend="eager")(torch.ones(2, 3))
