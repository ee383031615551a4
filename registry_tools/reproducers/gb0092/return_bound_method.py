"""Returning a method of an object that was created in the compiled function.

Whatever leaves a compiled function must be rebuilt from the graph's outputs. Dynamo can rebuild
the object, but has no recipe for a method bound to it.
"""

import torch


class Scaler:
    def __init__(self, scale):
        self.scale = scale

    def apply(self, x):
        return x / self.scale


@torch.compile(backend="eager")
def fit(x):
    return Scaler(x.max()).apply


normalize = fit(torch.arange(3.0))
result = normalize(torch.ones(3))
