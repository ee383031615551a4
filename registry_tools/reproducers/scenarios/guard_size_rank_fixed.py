# /// script
# [tool.regtool]
# compiles = 1
# ///
"""Give every call the same number of dimensions.

Add the missing one before the call, and take it off the result.
"""

import torch


@torch.compile(backend="eager")
def norm(x):
    return x.square().sum(-1)


result = [norm(torch.ones(1, 3)), norm(torch.ones(3)[None])[0]]
