# /// script
# [tool.regtool]
# example-of = [
#   "file:torchvision/models/detection/*",
#   "file:torchvision/ops/boxes.py|torchvision/ops/poolers.py",
# ]
# mended-by = "capture_scalar_outputs"
# ///
"""Compiling a whole detection model, which turns tensors into Python numbers.

The detectors of `torchvision` read image sizes, pyramid levels and box corners out of tensors,
before and after the backbone.
"""

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, images):
        features = self.backbone(images)
        width = int(features.max()) + 2
        return features.new_ones(width)


model = Model()
model = torch.compile(model, backend="eager")
result = model(torch.randn(2, 4))
