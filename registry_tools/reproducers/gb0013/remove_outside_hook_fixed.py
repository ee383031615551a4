"""Remove the hook before the call.

The caller now decides when the hook goes, so it cannot be removed midway through the function.
"""

import torch

layer = torch.nn.ReLU()
handle = layer.register_forward_hook(lambda module, args, output: output * 2)


@torch.compile(backend="eager")
def predict(x):
    return layer(x)


handle.remove()
result = predict(torch.ones(3))
