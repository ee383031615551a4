# /// script
# [tool.regtool]
# example-of = [
#   "word:*layerdrop*|skip_the_layer|*layer_drop*|to_drop shape:if origin:library",
#   "fed:rand shape:in-loop shape:skips|runs-layers origin:library",
#   "call:rand shape:in-loop shape:skips|runs-layers origin:library",
# ]
# ///
"""Training a library's model that skips layers at random (LayerDrop).

The speech and translation models of `transformers` draw a tensor for each layer and branch on it.
In the loop over layers, that leaves the whole encoder uncompiled.
"""

import torch
from torch import nn


class Encoder(nn.Module):  # the library's code
    def __init__(self, layerdrop):
        super().__init__()
        self.layerdrop = layerdrop
        self.layers = nn.ModuleList(nn.Sequential(nn.Linear(4, 4), nn.Tanh()) for _ in range(4))

    def forward(self, hidden):
        for layer in self.layers:
            if self.training and torch.rand([]) < self.layerdrop:
                continue
            hidden = layer(hidden)
        return hidden


model = Encoder(layerdrop=0.1)
model = torch.compile(model, backend="eager")
result = model(torch.randn(2, 4))
