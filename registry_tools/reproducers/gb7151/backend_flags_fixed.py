"""Enter the context around the compiled call.

The flags now apply to the whole call, not to one block of it.
"""

import torch


@torch.compile(backend="eager")
def gram(x):
    return x @ x.T


with torch.backends.mkldnn.flags(enabled=False):
    result = gram(torch.ones(2, 3))
