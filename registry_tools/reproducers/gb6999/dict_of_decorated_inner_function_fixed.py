"""Define the decorated function at module level.

It then exists before tracing starts, and takes what it captured as an argument.
"""

import torch


@torch.no_grad()
def halve(x):
    return x / 2


@torch.compile(backend="eager")
def rescale(x):
    return halve(x) * halve.__dict__.get("gain", 1)


result = rescale(torch.ones(3))
