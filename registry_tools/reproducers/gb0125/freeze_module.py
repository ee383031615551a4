# /// script
# [tool.regtool]
# example-of = ["in:requires_grad_", "word:p|param*"]
# ///
"""Freezing a module with `requires_grad_(False)` inside the step.

The module's parameters are inputs of the graph, and whether they need gradients is fixed when it
is compiled. GAN training does this to the discriminator at every generator step.
"""

import torch
from torch import nn

critic = nn.Linear(3, 1)


@torch.compile(backend="eager")
def generator_loss(fake):
    critic.requires_grad_(False)
    return -critic(fake).mean()


loss = generator_loss(torch.ones(2, 3))
result = loss, critic.weight.requires_grad
