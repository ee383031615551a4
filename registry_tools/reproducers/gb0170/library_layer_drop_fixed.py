"""Compile each layer, and leave the loop in Python.

The results are the same, and a dropped layer still saves its time. Setting `layerdrop=0.0` in the
config may remove the break too, but it changes how the model trains.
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
for number, layer in enumerate(model.layers):
    model.layers[number] = torch.compile(layer, backend="eager")
result = model(torch.randn(2, 4))
