"""Print the object in the caller.

The line comes before anything that the function does. Postponing a `print` of plain strings also
compiles, but loses the line once the function is inlined into another.
"""

import torch
from torch import nn

activation = nn.ReLU()


@torch.compile(backend="eager")
def activate(x):
    return activation(x)


print("using", activation)
result = activate(torch.ones(3))
