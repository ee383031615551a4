"""Use the module without scripting it.

This needs its Python class, which a model read with `torch.jit.load` does not have.
"""

import torch

activation = torch.nn.Softplus()


@torch.compile(backend="eager")
def predict(x):
    return activation(x) + 1


result = predict(torch.ones(3))
