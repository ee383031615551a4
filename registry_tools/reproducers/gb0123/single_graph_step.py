# /// script
# [tool.regtool]
# mended-by = "trace_autograd_ops"
# ///
"""Wanting the forward and the backward pass in one graph.

Dynamo traces `backward()` only when `trace_autograd_ops` is on. The hint gives the setting's name
without `.config`, and assigning to that name does nothing.
"""

import torch
from torch import nn

model = nn.Linear(3, 1)


@torch.compile(backend="eager")
def train_step(batch):
    loss = model(batch).square().mean()
    loss.backward()
    return loss.detach()


result = train_step(torch.ones(2, 3)), model.weight.grad
