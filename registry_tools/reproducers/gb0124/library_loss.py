# /// script
# [tool.regtool]
# example-of = ["file:transformers/loss/* origin:library"]
# ///
"""Compiling a model together with a loss that counts its targets.

The detection losses of `transformers` take the number of boxes out of a tensor, to divide by it.
"""

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, x, labels):
        count = labels.sum().clamp(min=1).item()
        return self.backbone(x).sum() / count


model = Model()
model = torch.compile(model, backend="eager")
result = model(torch.randn(2, 4), torch.tensor([1, 1]))
