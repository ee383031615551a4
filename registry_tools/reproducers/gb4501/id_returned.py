# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Returning the `id()` of an object created in the compiled function.

Dynamo makes up an id for an object that does not exist yet. Letting it out would hand the caller a
number that belongs to no real object.
"""

import torch


@torch.compile(backend="eager")
def split(x):
    parts = [x * 2, x * 3]
    return parts, id(parts)


parts, key = split(torch.ones(3))
result = parts, key == id(parts)
