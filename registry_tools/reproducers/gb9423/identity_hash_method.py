# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Calling `__hash__` on a `functools.partial`.

A partial is hashed by its address. Dynamo would have to fix that number in the compiled code,
where it would be wrong for the next object passed in.
"""

import functools

import torch

clip = functools.partial(torch.clamp, min=0)
gains = {clip.__hash__(): 2.0}


@torch.compile(backend="eager")
def activate(x, activation):
    return activation(x) * gains[activation.__hash__()]


result = activate(torch.ones(3), clip)
