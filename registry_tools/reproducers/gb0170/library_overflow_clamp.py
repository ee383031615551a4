# /// script
# [tool.regtool]
# example-of = [
#   "shape:clamps call:isinf|isfinite|isnan shape:if origin:library",
#   "shape:if call:isinf|isfinite word:float16|half !shape:raises !shape:logs origin:library",
# ]
# ///
"""Using a library's layer that clamps its output after an overflow.

The encoders of the DETR family test for it in training, and several text models do in float16.
Where the test is only for float16, running in bfloat16 avoids it, with other rounding.
"""

import torch
from torch import nn


class Layer(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.mlp = nn.Sequential(nn.Linear(4, 4), nn.ReLU())

    def forward(self, hidden):
        hidden = hidden + self.mlp(hidden)
        if self.training and not torch.isfinite(hidden).all():
            hidden = hidden.clamp(-60000, 60000)
        return hidden


model = nn.Sequential(Layer(), Layer())
model = torch.compile(model, backend="eager")
result = model(torch.randn(2, 4))
