# /// script
# [tool.regtool]
# changes = "A NaN or an infinity in `features` also reaches the rows that have no edge to it."
# ///
"""Keep the matrix dense.

The product then does work for every zero, which matters for large, mostly empty matrices.
"""

import torch


@torch.compile(backend="eager")
def propagate(adjacency, features):
    return (adjacency @ features).relu()


result = propagate(torch.eye(2), torch.ones(2, 3))
