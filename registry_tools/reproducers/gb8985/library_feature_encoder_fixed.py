"""Compile the layers below that line, and not the whole model.

The results are the same. The rest of the model runs uncompiled, so this suits a model that spends
its time in the compiled parts. `model.freeze_feature_encoder()`, which is usual in fine-tuning,
also removes the break, but then those weights are not trained.
"""

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, x):
        hidden = x[:, None]
        if self.training:
            hidden.requires_grad = True
        return self.backbone(hidden)


model = Model()
model.backbone = torch.compile(model.backbone, backend="eager")
result = model(torch.randn(2, 4))
