# /// script
# dependencies = ["torch<2.15"]
# ///
"""Putting something other than an exception class in an `except` tuple.

This happens when an optional exception class defaults to `None`. Python checks the tuple only once
something is raised, and eager then raises `TypeError`.
"""

import torch


@torch.compile(backend="eager")
def rescale(x, settings, ignore=None):
    try:
        scale = settings["scale"]
    except (ignore, KeyError):
        scale = 2.0
    return x * scale


result = rescale(torch.ones(3), {})
