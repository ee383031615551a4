# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# example-of = ["named:requires_grad word:p|param*"]
# ///
"""Freezing parameters inside the compiled function.

Which inputs need gradients is fixed when a graph is compiled, so the graph cannot change it part
of the way through. Here the assignment is in a loop, where Dynamo cannot resume, so the whole
function runs uncompiled.
"""

import torch
from torch import nn

encoder = nn.Linear(3, 2)


@torch.compile(backend="eager")
def encode(batch):
    for parameter in encoder.parameters():
        parameter.requires_grad = False
    return encoder(batch).relu()


features = encode(torch.ones(1, 3))
result = features, features.requires_grad
