"""Create the context where it is entered.

It records the version at that point, so nothing may write to the tensor in between.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    y = x * 2
    return y


result = double(torch.ones(3))
keep_version = torch.autograd._unsafe_preserve_version_counter(result)
with keep_version:
    result.add_(1)
