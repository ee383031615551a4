"""Compile the backbone, and not the whole model.

The results are the same. The rest of the model runs uncompiled, so this suits a model that spends
its time in the compiled parts. The heads, such as `model.head`, can be compiled in the same way.
"""

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, images):
        features = self.backbone(images)
        keep = torch.where(features[:, 0] > 0.1)[0]
        return features[keep]


model = Model()
model.backbone = torch.compile(model.backbone, backend="eager")
result = model(torch.randn(2, 4))
