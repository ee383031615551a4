# /// script
# [tool.regtool]
# example-of = ["file:torch/optim/* named:disable* !shape:step-alone"]
# ///
"""Compiling the step of an optimizer that has `fused=True`.

You did not write this `disable`: torch keeps the fused update out of Dynamo's reach. The update is
already a fused kernel, so there was little for the compiler to gain.
"""

import torch
from torch import nn

model = nn.Linear(3, 1)
optimizer = torch.optim.AdamW(model.parameters(), lr=0.1, fused=True)


def compute_loss(batch):
    return model(batch).square().mean()


@torch.compile(backend="eager")
def train_step(batch):
    compute_loss(batch).backward()
    optimizer.step()


train_step(torch.ones(2, 3))
result = model.weight
