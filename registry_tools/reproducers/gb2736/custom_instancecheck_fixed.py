# /// script
# [tool.regtool]
# changes = "A matrix that is no tensor, such as a NumPy array, now takes the first branch."
# ///
"""Write out the test that the hook performs.

Dynamo traces the condition and guards on it, but it is no longer kept in one place behind the
class.
"""

import torch


@torch.compile(backend="eager")
def total(x):
    return x.sum(dim=1) if x.ndim == 2 else x.sum()


result = total(torch.ones(2, 3))
