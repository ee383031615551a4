"""Compile the network, and compute the loss outside.

The results are the same, and only the loss runs uncompiled. In `transformers`, compile the base
model, such as `model.model` or `model.wav2vec2`, and call the outer one as before.
"""

import torch
from torch import nn


class Loss(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.weight = nn.Buffer(torch.ones(4))

    def forward(self, logits):
        return (logits * self.weight).mean()


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, x):
        return Loss()(self.backbone(x))


model = Model()
model.backbone = torch.compile(model.backbone, backend="eager")
result = model(torch.randn(2, 4))
