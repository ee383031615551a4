"""Remove the call once you have finished debugging.

The function is compiled again, so whatever the skip was hiding comes back.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    y = x * 2
    return y + 1


result = rescale(torch.ones(3))
