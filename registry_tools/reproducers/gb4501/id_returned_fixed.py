"""Return the object and take its id outside.

The caller gets the real id, and has to build anything that is keyed by it.
"""

import torch


@torch.compile(backend="eager")
def split(x):
    parts = [x * 2, x * 3]
    return parts


parts = split(torch.ones(3))
key = id(parts)
result = parts, key == id(parts)
