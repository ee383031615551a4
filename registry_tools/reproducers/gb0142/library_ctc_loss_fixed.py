"""Compile the network, and compute the loss outside.

The results are the same, and only the loss runs uncompiled. In `transformers`, compile the base
model, such as `model.model` or `model.wav2vec2`, and call the outer one as before.
"""

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, x):
        logits = self.backbone(x)
        with torch.backends.cudnn.flags(enabled=False):
            return logits.log_softmax(-1).sum()


model = Model()
model.backbone = torch.compile(model.backbone, backend="eager")
result = model(torch.randn(2, 4))
