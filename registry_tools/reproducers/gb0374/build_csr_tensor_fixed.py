"""Compile the dense arithmetic, and build the sparse tensor outside.

The constructor and every operation on the sparse tensor still run in eager.
"""

import torch


@torch.compile(backend="eager")
def edge_weights(scores):
    return scores.sigmoid()


def to_adjacency(row_starts, columns, scores):
    weights = edge_weights(scores)
    return torch.sparse_csr_tensor(row_starts, columns, weights, size=(2, 2))


adjacency = to_adjacency(torch.tensor([0, 1, 2]), torch.tensor([1, 0]), torch.ones(2))
result = adjacency.to_dense()
