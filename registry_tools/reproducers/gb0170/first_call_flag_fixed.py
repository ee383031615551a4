# /// script
# [tool.regtool]
# changes = """The flag leaves `state_dict`, and under Inductor `std` does not warn of an empty
# input."""
# ///
"""Keep the flag as a Python `bool`.

The layer compiles once more when it flips. The flag is no longer in `state_dict`, so set it after
loading a checkpoint, or the layer will initialise itself again.
"""

import torch
from torch import nn


class Scale(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("scale", torch.ones(()))
        self.initialised = False

    def forward(self, x):
        if not self.initialised:
            self.scale.copy_(x.std())
            self.initialised = True
        return x / self.scale


result = torch.compile(Scale(), backend="eager")(torch.arange(4.0))
