"""Use a plain `except`.

It does not look inside an `ExceptionGroup`, so this fits only where the body raises single
exceptions.
"""

import torch


@torch.compile(backend="eager")
def rescale(x, settings):
    try:
        scale = settings["scale"]
    except KeyError:
        scale = 2.0
    return x * scale


result = rescale(torch.ones(3), {})
