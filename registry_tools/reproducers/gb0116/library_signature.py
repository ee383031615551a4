# /// script
# requires-python = "<3.14"
# [tool.regtool]
# example-of = ["under:transformers/loss/*"]
# ///
"""Compiling a model whose loss is a module with a buffer, built at each call.

The detection losses of `transformers` do so. To register the buffer torch calls
`inspect.signature`, which reads the globals of a module.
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
model = torch.compile(model, backend="eager")
result = model(torch.randn(2, 4))
