"""Let Dynamo postpone `print` until the graph has run.

The setting is global. Lines appear late, a tensor that is changed in place afterwards prints its
later value, and the arguments must be tensors, constants or format strings.
"""

import torch
from torch import nn

torch._dynamo.config.reorderable_logging_functions.add(print)
layers = nn.ModuleList(nn.Linear(3, 3) for _ in range(2))


@torch.compile(backend="eager")
def encode(hidden):
    for layer in layers:
        hidden = layer(hidden)
        print("norm:", hidden.norm())
    return hidden


result = encode(torch.ones(3))
