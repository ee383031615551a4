# /// script
# dependencies = ["torch<2.14"]
# [tool.regtool]
# example-of = ["named:no_grad|enable_grad|autocast"]
# ///
"""Entering a `torch.no_grad()` that was created outside the compiled function.

Dynamo supports this context manager only when it sees it being created. People meet it when they
choose between `no_grad()` and `nullcontext()` once and store the choice.
"""

import torch
from torch import nn

encoder = nn.Linear(3, 2)
gradient_mode = torch.no_grad()


@torch.compile(backend="eager")
def encode(batch):
    with gradient_mode:
        return encoder(batch)


features = encode(torch.ones(3))
result = features, features.requires_grad
