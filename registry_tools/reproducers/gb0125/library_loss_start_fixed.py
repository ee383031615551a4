"""Compile the layers around it, and not the whole model.

The results are the same. The rest of the model runs uncompiled, so this suits a model that spends
its time in the compiled parts.
"""

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.zero = torch.zeros(())
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, x):
        loss = self.zero
        loss.requires_grad_()
        return self.backbone(x), loss


model = Model()
model.backbone = torch.compile(model.backbone, backend="eager")
result = model(torch.randn(2, 4))
