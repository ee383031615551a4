# /// script
# [tool.regtool]
# example-of = ["file:transformers/loss/* origin:library"]
# mended-by = "capture_dynamic_output_shape_ops"
# ///
"""Compiling a speech model together with its CTC loss.

The loss removes the padding from the labels with `masked_select`, so their length depends on the
data.
"""

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, x, labels):
        targets = labels.masked_select(labels >= 0)
        return self.backbone(x)[:, targets].sum()


model = Model()
model = torch.compile(model, backend="eager")
result = model(torch.randn(2, 4), torch.tensor([1, 3, -100]))
