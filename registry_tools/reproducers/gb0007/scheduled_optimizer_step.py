# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# example-of = ["named:lr_scheduler|patch_track_step_called"]
# ///
"""Calling `optimizer.step()` when a learning-rate scheduler is attached.

Creating a scheduler replaces `optimizer.step` with a wrapper of its own, which Dynamo skips. The
optimizer's own breaks (GB0025) follow, so a training step that is compiled whole never becomes one
graph.
"""

import torch
from torch import nn

model = nn.Linear(3, 1)
optimizer = torch.optim.AdamW(model.parameters(), lr=0.1)
scheduler = torch.optim.lr_scheduler.StepLR(optimizer, step_size=10)


def compute_loss(batch):
    return model(batch).square().mean()


@torch.compile(backend="eager")
def train_step(batch):
    loss = compute_loss(batch)
    loss.backward()
    optimizer.step()
    return loss.detach()


loss = train_step(torch.ones(2, 3))
scheduler.step()
result = loss, model.weight
