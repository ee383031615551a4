"""Compile the loss, not the whole step.

With the default backend the backward pass is still compiled, but the update is not. `fused=True`,
on the optimizers that have it, speeds that up without the compiler.
"""

import torch
from torch import nn

model = nn.Linear(3, 1)
optimizer = torch.optim.AdamW(model.parameters(), lr=0.1)
scheduler = torch.optim.lr_scheduler.StepLR(optimizer, step_size=10)


@torch.compile(backend="eager")
def compute_loss(batch):
    return model(batch).square().mean()


def train_step(batch):
    loss = compute_loss(batch)
    loss.backward()
    optimizer.step()
    return loss.detach()


loss = train_step(torch.ones(2, 3))
scheduler.step()
result = loss, model.weight
