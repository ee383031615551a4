# /// script
# dependencies = ["torch>=2.10,<2.12"]
# ///
"""Calling a module that went through `torch.jit.script`.

Its `forward` runs in the TorchScript interpreter, so there is no Python bytecode for Dynamo to
follow. Scripted functions are different: Dynamo traces their Python original.
"""

import torch

activation = torch.jit.script(torch.nn.Softplus())


@torch.compile(backend="eager")
def predict(x):
    return activation(x) + 1


result = predict(torch.ones(3))
