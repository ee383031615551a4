# /// script
# [tool.regtool]
# changes = "A release that deprecates `torch.jit.script` no longer warns of that."
# ///
"""Use the module without scripting it.

This needs its Python class, which a saved TorchScript archive does not provide.
"""

import torch

activation = torch.nn.Softplus()


@torch.compile(backend="eager")
def predict(x):
    return activation(x) + 1


result = predict(torch.ones(3))
