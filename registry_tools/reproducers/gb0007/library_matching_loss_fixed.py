"""Compile the network, and compute the loss outside.

The results are the same, and only the loss runs uncompiled. In `transformers`, compile the base
model, such as `model.model` or `model.wav2vec2`, and call the outer one as before.
"""

import zlib

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, x):
        costs = self.backbone(x).sum(1)
        match = zlib.crc32(b"boxes") % 2
        return costs[match]


model = Model()
model.backbone = torch.compile(model.backbone, backend="eager")
result = model(torch.randn(2, 4))
