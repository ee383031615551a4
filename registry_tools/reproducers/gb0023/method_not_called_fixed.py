# /// script
# [tool.regtool]
# changes = "The comparison is true for a matrix, where it was always false."
# ///
"""Call the method.

The rank is known while tracing, so the comparison adds nothing to the graph. It is now true for a
matrix, which it never was before.
"""

import torch


@torch.compile(backend="eager")
def check_batched(x):
    return x * 2, x.dim() == 2


result = check_batched(torch.ones(3))
