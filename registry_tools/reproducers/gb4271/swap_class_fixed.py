"""Change the class before the call.

Dynamo guards on the type, so the function compiles once for each class that it sees.
"""

import torch


class Training:
    scale = 2


class Inference:
    scale = 1


@torch.compile(backend="eager")
def predict(x, mode):
    return x * mode.scale


mode = Training()
mode.__class__ = Inference
result = predict(torch.ones(3), mode)
