"""Define the function at module level.

Anything that it captured from the enclosing function must become an argument.
"""

import torch


def double(value):
    return value * 2


@torch.compile(backend="eager")
def rescale(x):
    return torch._dynamo.nonstrict_trace(double)(x)


result = rescale(torch.ones(3))
