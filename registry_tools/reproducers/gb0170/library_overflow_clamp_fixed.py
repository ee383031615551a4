"""Compile the parts of each layer, and leave the test between them.

The results are the same. The rest of the model runs uncompiled, so this suits a model that spends
its time in the compiled parts.
"""

import torch
from torch import nn


class Layer(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.mlp = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, hidden):
        hidden = hidden + self.mlp(hidden)
        if self.training and not torch.isfinite(hidden).all():
            hidden = hidden.clamp(-60000, 60000)
        return hidden


model = nn.Sequential(Layer(), Layer())
for layer in model:
    layer.mlp = torch.compile(layer.mlp, backend="eager")
result = model(torch.randn(2, 4))
