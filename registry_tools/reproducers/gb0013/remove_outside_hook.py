"""Removing a hook that was registered outside the compiled function.

Dynamo can follow a hook handle only if it traced the registration too. One that arrives as an
argument, a global or an attribute breaks the graph when it is first used.
"""

import torch

layer = torch.nn.ReLU()
handle = layer.register_forward_hook(lambda module, args, output: output * 2)


@torch.compile(backend="eager")
def predict(x):
    handle.remove()
    return layer(x)


result = predict(torch.ones(3))
