# /// script
# dependencies = ["torch>=2.10,<2.15"]
# [tool.regtool]
# example-of = ["origin:library named:requires_grad word:hidden_states"]
# ///
"""Training a speech model whose feature encoder sets `requires_grad` on its input.

Wav2Vec2 and its relatives do so for the sake of gradient checkpointing.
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
model = torch.compile(model, backend="eager")
result = model(torch.randn(2, 4))
