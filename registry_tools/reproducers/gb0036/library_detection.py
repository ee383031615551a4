# /// script
# [tool.regtool]
# example-of = [
#   "file:torchvision/models/detection/*",
#   "file:torchvision/ops/boxes.py|torchvision/ops/poolers.py",
# ]
# mended-by = "capture_dynamic_output_shape_ops"
# ///
"""Compiling a whole detection model, whose matching and filtering depend on the data.

The detectors of `torchvision` keep the anchors that match a target and the boxes that score well,
so most shapes after the backbone vary from image to image.
"""

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, images):
        features = self.backbone(images)
        keep = torch.where(features[:, 0] > 0.1)[0]
        return features[keep]


model = Model()
model = torch.compile(model, backend="eager")
result = model(torch.randn(2, 4))
