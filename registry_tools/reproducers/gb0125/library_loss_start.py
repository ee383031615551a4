# /// script
# [tool.regtool]
# example-of = ["origin:library call:requires_grad_ word:*loss*"]
# ///
"""Training a library's layer that starts its loss as a tensor with `requires_grad_()`.

Vector quantizers do so, to give a loss that `backward()` accepts even where no term is added to
it.
"""

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.zero = torch.zeros(())
        self.backbone = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, x):
        loss = self.zero
        loss.requires_grad_()
        return self.backbone(x), loss


model = Model()
model = torch.compile(model, backend="eager")
result = model(torch.randn(2, 4))
