# /// script
# dependencies = ["torch<2.14"]
# [tool.regtool]
# example-of = [
#   "file:transformers/loss/* origin:library",
#   "shape:with call:flags origin:library",
# ]
# ///
"""Compiling a speech model whose loss switches cuDNN off.

`torch.backends.cudnn.flags` is a context manager that Dynamo cannot enter.
"""

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, x):
        logits = self.backbone(x)
        with torch.backends.cudnn.flags(enabled=False):
            return logits.log_softmax(-1).sum()


model = Model()
model = torch.compile(model, backend="eager")
result = model(torch.randn(2, 4))
