# /// script
# [tool.regtool]
# example-of = ["named:print"]
# ///
"""Calling `print`, here inside a loop over layers.

Dynamo cannot resume in the middle of a loop, so this `print` leaves the whole function uncompiled.
The same happens when it is in a function that the loop calls.
"""

import torch
from torch import nn

layers = nn.ModuleList(nn.Linear(3, 3) for _ in range(2))


@torch.compile(backend="eager")
def encode(hidden):
    for layer in layers:
        hidden = layer(hidden)
        print("norm:", hidden.norm())
    return hidden


result = encode(torch.ones(3))
