# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Assign `None` to the field.

For `OSError.filename` a later read gives `None` either way. That does not hold for every built-in
field.
"""

import torch


class LoadError(OSError):
    pass


error = LoadError(2, "not found", "weights.pt")


@torch.compile(backend="eager")
def fall_back(x, error):
    error.filename = None
    return x * 2


result = fall_back(torch.ones(3), error), error.filename
