# /// script
# requires-python = "<3.11"
# dependencies = ["torch>=2.13,<2.14"]
# ///
"""Raising from an `except` block, with nothing in the compiled function to catch it.

Eager raises the same `ValueError`. The message calls the break unexpected, but it is only the form
that GB0088 takes on Python 3.10 when the exception leaves a handler.
"""

import torch

SCALES = {"half": 0.5, "double": 2.0}


@torch.compile(backend="eager")
def rescale(x, mode):
    try:
        scale = SCALES[mode]
    except KeyError:
        raise ValueError("unknown mode") from None
    return x * scale


result = rescale(torch.ones(3), "twice")
