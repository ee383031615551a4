"""Compile the encoder's layers, and not the whole model.

The results are the same. The rest of the model runs uncompiled, so this suits a model that spends
its time in the compiled parts. `apply_spec_augment=False` in the config also removes the break,
but changes how the model trains.
"""

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, x, lengths):
        mask = torch.ones(2, 4)
        for row, length in enumerate(lengths.tolist()):
            mask[row, length // 2] = 0
        return self.backbone(x * mask)


model = Model()
model.backbone = torch.compile(model.backbone, backend="eager")
result = model(torch.randn(2, 4), torch.tensor([4, 2]))
