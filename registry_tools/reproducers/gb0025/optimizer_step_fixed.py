"""Compile the loss, not the whole step.

The update now runs uncompiled; `fused=True`, on the optimizers that have it, is another way to
speed it up. To keep it compiled, put `optimizer.step()` in a compiled function of its own and
accept the breaks there.
"""

import torch
from torch import nn

model = nn.Linear(3, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)


@torch.compile(backend="eager")
def compute_loss(batch):
    return model(batch).square().mean()


def train_step(batch):
    compute_loss(batch).backward()
    optimizer.step()


train_step(torch.ones(2, 3))
result = model.weight
