# /// script
# [tool.regtool]
# changes = """A NaN or an infinity in one token reaches the gradients of every expert, and
# `choice` must have a row for each token."""
# ///
"""Run every expert on every token, and mask the outputs.

All shapes are fixed, but the work grows with the number of experts, which is what routing was
meant to avoid. It suits a few small experts; many large ones need a fixed capacity for each, or a
grouped matrix product.
"""

import torch
from torch import nn

experts = nn.ModuleList(nn.Linear(3, 3) for _ in range(2))


@torch.compile(backend="eager")
def route(tokens, choice):
    output = torch.zeros_like(tokens)
    for index, expert in enumerate(experts):
        output = torch.where((choice == index)[:, None], expert(tokens), output)
    return output


x = torch.randn(4, 3, requires_grad=True)
y = route(x, torch.tensor([0, 1, 1, 0]))
result = y, torch.autograd.grad(y.sum(), x)
