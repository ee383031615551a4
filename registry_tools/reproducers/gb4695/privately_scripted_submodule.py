# /// script
# dependencies = ["torch>=2.12"]
# [tool.regtool]
# contrived = true
# ///
"""Calling a TorchScript module.

Its `forward` runs in the TorchScript interpreter, so there is no Python bytecode for Dynamo to
follow. `torch.jit.script` is gone from this release, so the script makes the module with the
private function that remains.
"""

import torch
from torch.jit._script import script

activation = script(torch.nn.Softplus())


@torch.compile(backend="eager")
def predict(x):
    return activation(x) + 1


result = predict(torch.ones(3))
