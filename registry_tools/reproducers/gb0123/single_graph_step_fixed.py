"""Turn on `torch._dynamo.config.trace_autograd_ops`.

The flag is global and off by default. The forward pass has to be in the same graph, and a tensor
that was differentiated can be returned only detached, as the loss is here.
"""

import torch
from torch import nn

torch._dynamo.config.trace_autograd_ops = True
model = nn.Linear(3, 1)


@torch.compile(backend="eager")
def train_step(batch):
    loss = model(batch).square().mean()
    loss.backward()
    return loss.detach()


result = train_step(torch.ones(2, 3)), model.weight.grad
