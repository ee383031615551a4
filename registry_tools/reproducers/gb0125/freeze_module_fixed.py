"""Switch the flag between compiled calls.

If the same function is called with the module frozen and unfrozen, it is compiled once for each.
"""

import torch
from torch import nn

critic = nn.Linear(3, 1)


@torch.compile(backend="eager")
def generator_loss(fake):
    return -critic(fake).mean()


critic.requires_grad_(False)
loss = generator_loss(torch.ones(2, 3))
result = loss, critic.weight.requires_grad
