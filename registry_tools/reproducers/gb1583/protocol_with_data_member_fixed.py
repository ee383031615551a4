"""Test for the attribute with `hasattr()`.

A runtime protocol checks only that its members exist, so the answer is the same. Each member needs
a call of its own.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def rescale(x):
    return x if hasattr(x.shape, "name") else x * 2


result = rescale(torch.ones(3))
