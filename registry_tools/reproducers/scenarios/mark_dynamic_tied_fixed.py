# /// script
# [tool.regtool]
# compiles = 1
# ///
"""Mark every tensor that shares the size.

If the size really is fixed, as by a layer's weights, remove the mark.
"""

import torch


@torch.compile(backend="eager")
def score(rows, weights):
    return (rows * weights).sum()


rows, weights = torch.ones(6), torch.arange(6.0)
torch._dynamo.mark_dynamic(rows, 0)
torch._dynamo.mark_dynamic(weights, 0)
result = score(rows, weights)
