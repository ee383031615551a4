# /// script
# dependencies = ["torch>=2.9,<2.15"]
# ///
"""Calling `vars` on a slice.

A slice has no `__dict__`, so this raises `TypeError` in eager too. Ordinary access to a missing
attribute does not show this break, because Dynamo then asks the real slice.
"""

import torch


@torch.compile(backend="eager")
def crop(x, window):
    return x[window] * 2, vars(window)


result = crop(torch.arange(4.0), slice(1, 3))
