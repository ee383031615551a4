# /// script
# dependencies = ["torch<2.16"]
# ///
"""Passing lists as keys to `dict.fromkeys`.

A list cannot be a dictionary key, so the call raises `TypeError` in eager too.
"""

import torch


@torch.compile(backend="eager")
def share(x):
    return dict.fromkeys([[0, 1], [1, 2]], x * 2)


result = share(torch.ones(3))
