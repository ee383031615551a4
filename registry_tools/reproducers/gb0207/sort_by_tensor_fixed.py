# /// script
# [tool.regtool]
# changes = "A vector with a NaN now comes last."
# ///
"""Stack the tensors, and index them with `argsort`.

The sort becomes an operation in the graph. The tensors must have one shape; `stable=True` keeps
ties in the order that `list.sort` gives.
"""

import torch


@torch.compile(backend="eager")
def order_by_norm(vectors):
    stacked = torch.stack(vectors)
    return stacked[stacked.norm(dim=1).argsort(stable=True)]


result = order_by_norm([torch.full((2,), 3.0), torch.ones(2)])
