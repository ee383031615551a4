"""Build the tuple from exception classes only.

Callers now pass a tuple of extra classes, which may be empty.
"""

import torch


@torch.compile(backend="eager")
def rescale(x, settings, ignore=()):
    try:
        scale = settings["scale"]
    except (*ignore, KeyError):
        scale = 2.0
    return x * scale


result = rescale(torch.ones(3), {})
