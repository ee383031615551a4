# /// script
# [tool.regtool]
# changes = "All the items are computed during the call, and not as they are read."
# ///
"""Compile a plain function that consumes the generator.

All the items are now computed in one call, not on demand.
"""

import torch


def powers(x):
    yield x**2
    yield x**3


@torch.compile(backend="eager")
def all_powers(x):
    return list(powers(x))


result = all_powers(torch.full((3,), 2.0))
