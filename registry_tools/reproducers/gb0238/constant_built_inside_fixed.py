"""Build the constant outside the compiled function.

Dynamo guards on it with `==`, so each different value compiles again.
"""

import torch
from torch.utils._pytree import register_constant


class Settings:
    def __init__(self, factor):
        self.factor = factor

    def __eq__(self, other):
        return self.factor == other.factor

    def __hash__(self):
        return hash(self.factor)


register_constant(Settings)
DOUBLE = Settings(2)


@torch._dynamo.nonstrict_trace
def scale(x, settings):
    return x * settings.factor


@torch.compile(backend="eager")
def double(x):
    return scale(x, DOUBLE)


result = double(torch.ones(3))
