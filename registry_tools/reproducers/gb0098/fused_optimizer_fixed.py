"""Compile the loss, and leave the fused step in eager.

The update runs the same kernel as before. To have the compiler generate the update, drop
`fused=True` and accept the optimizer's own breaks (GB0025).
"""

import torch
from torch import nn

model = nn.Linear(3, 1)
optimizer = torch.optim.AdamW(model.parameters(), lr=0.1, fused=True)


@torch.compile(backend="eager")
def compute_loss(batch):
    return model(batch).square().mean()


def train_step(batch):
    compute_loss(batch).backward()
    optimizer.step()


train_step(torch.ones(2, 3))
result = model.weight
