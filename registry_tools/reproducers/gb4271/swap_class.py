# /// script
# dependencies = ["torch>=2.11,<2.16"]
# ///
"""Assigning to an object's `__class__`.

Dynamo finds methods and builds guards from the type that the object had on entry. A new class
would make all of that stale.
"""

import torch


class Training:
    scale = 2


class Inference:
    scale = 1


@torch.compile(backend="eager")
def predict(x, mode):
    mode.__class__ = Inference
    return x * mode.scale


result = predict(torch.ones(3), Training())
