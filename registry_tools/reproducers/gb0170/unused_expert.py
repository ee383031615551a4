# /// script
# [tool.regtool]
# example-of = [
#   "shape:skips call:any|sum|count_nonzero",
#   "shape:skips fed:any|sum|count_nonzero",
#   "shape:in-loop shape:if call:any word:*expert* !shape:raises|stops|logs",
# ]
# ///
"""Skipping a loop's round when its mask is empty.

The test only saves work, but inside a loop it leaves the whole function uncompiled.
"""

import torch
from torch import nn

experts = nn.ModuleList(nn.Linear(3, 3) for _ in range(3))


@torch.compile(backend="eager")
def route(tokens, choice):
    output = torch.zeros_like(tokens)
    for index, expert in enumerate(experts):
        chosen = (choice == index)[:, None]
        if not chosen.any():
            continue
        output = output + expert(tokens) * chosen
    return output


x = torch.randn(2, 3, requires_grad=True)
y = route(x, torch.tensor([0, 2]))
result = y, torch.autograd.grad(y.sum(), x)
