"""Give `except` an exception class.

To catch nothing by default, use the empty tuple, not `None`.
"""

import torch


@torch.compile(backend="eager")
def rescale(x, settings, ignore=KeyError):
    try:
        scale = settings["scale"]
    except ignore:
        scale = 2.0
    return x * scale


result = rescale(torch.ones(3), {})
