# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Building a sparse CSR tensor inside the compiled function.

Dynamo does not trace the constructors of the compressed layouts (CSR, CSC, BSR and BSC), so it ends
the graph at the call. The program still runs, with the sparse part in eager.
"""

import torch


@torch.compile(backend="eager")
def to_adjacency(row_starts, columns, scores):
    weights = scores.sigmoid()
    return torch.sparse_csr_tensor(row_starts, columns, weights, size=(2, 2))


adjacency = to_adjacency(torch.tensor([0, 1, 2]), torch.tensor([1, 0]), torch.ones(2))
result = adjacency.to_dense()
