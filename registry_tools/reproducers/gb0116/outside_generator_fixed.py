"""Pass a list.

Or pass the model and call `parameters()` inside, which Dynamo traces.
"""

import torch
from torch import nn

model = nn.Linear(3, 2)


@torch.compile(backend="eager")
def weight_penalty(parameters):
    total = 0.0
    for parameter in parameters:
        total = total + parameter.square().sum()
    return total


result = weight_penalty(list(model.parameters()))
