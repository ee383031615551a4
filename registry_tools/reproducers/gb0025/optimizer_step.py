# /// script
# [tool.regtool]
# example-of = ["file:torch/optim/* !shape:step-alone"]
# ///
"""Calling `optimizer.step()` in a compiled training step.

You did not write this `graph_break()`: `torch.optim` puts one before and one after the update, so
that the update becomes a graph of its own with gradients off. These breaks are by design and the
update is still compiled, but they rule out `fullgraph=True`.
"""

import torch
from torch import nn

model = nn.Linear(3, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)


def compute_loss(batch):
    return model(batch).square().mean()


@torch.compile(backend="eager")
def train_step(batch):
    compute_loss(batch).backward()
    optimizer.step()


train_step(torch.ones(2, 3))
result = model.weight
