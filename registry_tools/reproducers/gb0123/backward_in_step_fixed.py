# /// script
# [tool.regtool]
# changes = """Under Inductor an empty batch fails to compile, where eager gives a loss of NaN
# (torch 2.13)."""
# ///
"""Compile the forward pass and the loss, and call `backward()` outside.

With the default backend the backward pass is still compiled. It is a graph of its own, so nothing
is fused across the two passes.
"""

import torch
import torch.nn.functional as F
from torch import nn

model = nn.Linear(3, 1)


@torch.compile(backend="eager")
def train_step(batch, target):
    loss = F.mse_loss(model(batch), target)
    return loss


train_step(torch.ones(2, 3), torch.zeros(2, 1)).backward()
result = model.weight.grad
