# /// script
# [tool.regtool]
# example-of = ["under:transformers/loss/*"]
# ///
"""Compiling a model together with a loss that matches predictions in C.

The DETR family hands its cost matrix to SciPy's `linear_sum_assignment`, a C function, and builds
its loss module at each call. This script uses a C function of the standard library.
"""

import zlib

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, x):
        costs = self.backbone(x).sum(1)
        match = zlib.crc32(b"boxes") % 2
        return costs[match]


model = Model()
model = torch.compile(model, backend="eager")
result = model(torch.randn(2, 4))
