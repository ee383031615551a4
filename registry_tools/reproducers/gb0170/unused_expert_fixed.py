# /// script
# [tool.regtool]
# changes = """An unused expert gets gradients of zeros where it got none, or NaN where its input
# has one."""
# ///
"""Run every round.

It is safe where a round with an empty mask adds zero, so not where it takes a mean or a maximum of
nothing. Unused parameters now get a gradient of zeros, where they got none.
"""

import torch
from torch import nn

experts = nn.ModuleList(nn.Linear(3, 3) for _ in range(3))


@torch.compile(backend="eager")
def route(tokens, choice):
    output = torch.zeros_like(tokens)
    for index, expert in enumerate(experts):
        chosen = (choice == index)[:, None]
        output = output + expert(tokens) * chosen
    return output


x = torch.randn(2, 3, requires_grad=True)
y = route(x, torch.tensor([0, 2]))
result = y, torch.autograd.grad(y.sum(), x)
