# /// script
# [tool.regtool]
# example-of = ["shape:raises origin:library"]
# mended-by = "in-graph"
# ///
"""Using a library's model that checks its targets and raises.

Detection and speech models check boxes and labels before they compute a loss. Each check reads a
tensor's values, and no argument turns it off.
"""

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, x, boxes):
        if (boxes[:, 2:] <= boxes[:, :2]).any():
            raise ValueError("every box needs a positive size")
        return (self.backbone(x) - boxes).abs().mean()


model = Model()
model = torch.compile(model, backend="eager")
result = model(torch.randn(1, 4), torch.tensor([[0.0, 0.0, 2.0, 3.0]]))
