"""Compile the backbone, and not the whole model.

The results are the same. The rest of the model runs uncompiled, so this suits a model that spends
its time in the compiled parts. The check still raises as before.
"""

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, x, boxes):
        if (boxes[:, 2:] <= boxes[:, :2]).any():
            raise ValueError("every box needs a positive size")
        return (self.backbone(x) - boxes).abs().mean()


model = Model()
model.backbone = torch.compile(model.backbone, backend="eager")
result = model(torch.randn(1, 4), torch.tensor([[0.0, 0.0, 2.0, 3.0]]))
