"""Build the `OrderedDict` by name, and update it.

The result is the same, but its class no longer follows that of `overrides`.
"""

from collections import OrderedDict

import torch

overrides = OrderedDict(step=1)


@torch.compile(backend="eager")
def report(x):
    merged = OrderedDict(loss=x.sum())
    merged.update(overrides)
    return merged


result = report(torch.ones(3))
