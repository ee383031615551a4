# /// script
# dependencies = ["torch<2.15"]
# ///
"""Naming something other than an exception class in `except`.

Python checks what follows `except` only once something is raised, so a wrong value can go
unnoticed for long. Eager raises `TypeError` at the same place.
"""

import torch


@torch.compile(backend="eager")
def rescale(x, settings, ignore=None):
    try:
        scale = settings["scale"]
    except ignore:
        scale = 2.0
    return x * scale


result = rescale(torch.ones(3), {})
