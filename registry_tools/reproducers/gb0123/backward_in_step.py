# /// script
# [tool.regtool]
# first = true
# example-of = ["named:backward"]
# ///
"""Calling `loss.backward()` in a compiled training step.

By default Dynamo leaves the call to the autograd engine and ends the graph there. The break costs
little, because a backend such as Inductor has already compiled the backward pass along with the
forward one; it matters mostly with `fullgraph=True`.
"""

import torch
import torch.nn.functional as F
from torch import nn

model = nn.Linear(3, 1)


@torch.compile(backend="eager")
def train_step(batch, target):
    loss = F.mse_loss(model(batch), target)
    loss.backward()


train_step(torch.ones(2, 3), torch.zeros(2, 1))
result = model.weight.grad
