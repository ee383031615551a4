# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Turn on `torch._dynamo.config.trace_autograd_ops`.

The flag is global, and the loss must be returned detached, or the graph breaks again (GB4927).
Compute the loss in the same graph: on torch 2.13 and 2.16, `backward()` on a loss from outside
compiles without complaint and leaves the parameters with no gradient.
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
