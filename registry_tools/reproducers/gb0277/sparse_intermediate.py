# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Making a sparse tensor inside the compiled function.

Dynamo checks the layout of what each operation returns, and stops at the first sparse one, even if
that never leaves the function.
"""

import torch


@torch.compile(backend="eager")
def propagate(adjacency, features):
    return (adjacency.to_sparse() @ features).relu()


result = propagate(torch.eye(2), torch.ones(2, 3))
