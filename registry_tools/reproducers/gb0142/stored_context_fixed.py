# /// script
# dependencies = ["torch<2.14"]
# ///
"""Store the class, and create the context where it is used.

The choice can still be made outside; for a context with arguments, store a `lambda`.
"""

import torch
from torch import nn

encoder = nn.Linear(3, 2)
gradient_mode = torch.no_grad


@torch.compile(backend="eager")
def encode(batch):
    with gradient_mode():
        return encoder(batch)


features = encode(torch.ones(3))
result = features, features.requires_grad
