# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Calling `torch.compiler.disable` inside a compiled function.

Making the wrapper is a break of its own, and calling the wrapper is a second one. Using it as a
decorator on an inner function makes the same call.
"""

import torch


def normalize(x):
    return x / x.max()


@torch.compile(backend="eager")
def rescale(x):
    return torch.compiler.disable(normalize)(x * 2)


result = rescale(torch.ones(3))
