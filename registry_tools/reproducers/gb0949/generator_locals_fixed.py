# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Yield the value that you need.

Every consumer of the generator has to unpack the extra value.
"""

import torch


def halvings(x):
    scale = 0.5
    yield x * scale, scale


@torch.compile(backend="eager")
def rescale(x):
    stream = halvings(x)
    y, scale = next(stream)
    return y + scale


result = rescale(torch.ones(3))
