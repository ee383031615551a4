# /// script
# [tool.regtool]
# changes = "The parameter's size no longer follows the first input."
# ///
"""Create the parameter in `__init__`.

Its size has to be known when the module is built. Where it is not, or the module is a library's,
run one uncompiled forward pass before compiling.
"""

import torch
from torch import nn


class Scale(nn.Module):
    def __init__(self, features):
        super().__init__()
        self.gain = nn.Parameter(torch.ones(features))

    def forward(self, x):
        return x * self.gain


model = torch.compile(Scale(3), backend="eager")
result = model(torch.arange(3.0))
