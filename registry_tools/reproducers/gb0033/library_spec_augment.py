# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# example-of = ["in:_compute_mask_indices origin:library"]
# ///
"""Training a speech model that masks its input at random, with NumPy (SpecAugment).

Wav2Vec2 and its relatives work the masks out on the host, from the lengths of the batch.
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
model = torch.compile(model, backend="eager")
result = model(torch.randn(2, 4), torch.tensor([4, 2]))
