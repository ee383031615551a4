"""Remove the debugging call.

Both halves now land in one graph, so you can no longer inspect them separately.
"""

import torch


@torch.compile(backend="eager")
def activate(x):
    x = x + 1
    return x.relu()


result = activate(torch.ones(3))
