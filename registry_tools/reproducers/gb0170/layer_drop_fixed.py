"""Run every layer, and let `torch.where` discard the dropped ones.

The outputs are the same, but a dropped layer no longer saves time, and its parameters get a
gradient of zeros where they got none, which matters with momentum or weight decay.
"""

import torch
from torch import nn

layers = nn.ModuleList(nn.Linear(3, 3) for _ in range(4))


@torch.compile(backend="eager")
def encode(hidden):
    for layer in layers:
        hidden = torch.where(torch.rand([]) >= 0.5, layer(hidden), hidden)
    return hidden


result = encode(torch.ones(3))
