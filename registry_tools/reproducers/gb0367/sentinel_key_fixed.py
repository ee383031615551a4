# /// script
# dependencies = ["torch<2.14"]
# ///
"""Use a string as the sentinel.

Choose one that cannot collide with a real key.
"""

import torch

DEFAULT = "<default>"
scales = {DEFAULT: 2.0}


@torch.compile(backend="eager")
def rescale(x):
    return x * scales[DEFAULT]


result = rescale(torch.ones(3))
