# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# contrived = true
# ///
"""Building a pytree constant in the compiled function for a `nonstrict_trace` call.

A class registered with `register_constant` is stored in the graph as a real object. One that is
built during tracing has no finished object to store. Both functions are private API.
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


@torch._dynamo.nonstrict_trace
def scale(x, settings):
    return x * settings.factor


@torch.compile(backend="eager")
def double(x):
    return scale(x, Settings(2))


result = double(torch.ones(3))
