# /// script
# dependencies = ["torch<2.15"]
# [tool.regtool]
# example-of = ["under:transformers/loss/*"]
# ///
"""Compiling a model together with a loss that matches predictions in C.

The DETR family hands its cost matrix to SciPy's `linear_sum_assignment`, a C function, and builds
its loss module at each call. This script uses a C function of the standard library.
"""

import heapq

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, x):
        costs = self.backbone(x).sum(1)
        order = [2, 0, 1]
        heapq.heapify(order)
        return costs[order[0]]


model = Model()
model = torch.compile(model, backend="eager")
result = model(torch.randn(2, 4))
