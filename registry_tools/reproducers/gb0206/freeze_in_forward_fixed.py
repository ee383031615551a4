"""Freeze once, before compiling.

If the freezing changes during training, as in a GAN, switch it between calls; each combination is
compiled once.
"""

import torch
from torch import nn

encoder = nn.Linear(3, 2)
for parameter in encoder.parameters():
    parameter.requires_grad = False


@torch.compile(backend="eager")
def encode(batch):
    return encoder(batch).relu()


features = encode(torch.ones(1, 3))
result = features, features.requires_grad
