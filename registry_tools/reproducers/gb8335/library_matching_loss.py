# /// script
# dependencies = ["torch>=2.11,<2.14"]
# [tool.regtool]
# example-of = ["under:transformers/loss/*"]
# ///
"""Compiling a model whose loss matches each image in C, in a comprehension.

The DETR family calls SciPy once for each image of the batch. The call breaks the graph while
`enumerate` is half way through. This script uses a C function of the standard library.
"""

import zlib

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, x):
        costs = self.backbone(x)
        sums = [zlib.crc32(bytes(number)) * cost for number, cost in enumerate(costs.split(1))]
        return torch.cat(sums)


model = Model()
model = torch.compile(model, backend="eager")
result = model(torch.randn(2, 4))
