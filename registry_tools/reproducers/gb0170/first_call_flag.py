# /// script
# [tool.regtool]
# example-of = ["shape:if word:*initiali*|*initted*|*is_init*"]
# ///
"""Keeping "has been initialised" in a buffer, and testing it at every call.

Layers that start from their first batch, such as ActNorm and codebooks, store the flag as a tensor
so that it is saved with the weights.
"""

import torch
from torch import nn


class Scale(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("scale", torch.ones(()))
        self.register_buffer("initialised", torch.tensor(False))

    def forward(self, x):
        if not self.initialised:
            self.scale.copy_(x.std())
            self.initialised.fill_(True)
        return x / self.scale


result = torch.compile(Scale(), backend="eager")(torch.arange(4.0))
