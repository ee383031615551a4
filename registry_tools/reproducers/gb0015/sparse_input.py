"""Passing a sparse tensor.

Dynamo has no guards for the indices and values behind a sparse layout, so it refuses the tensor
when the function first uses it. Adjacency matrices in graph networks are the usual case.
"""

import torch


@torch.compile(backend="eager")
def propagate(adjacency, features):
    return (adjacency @ features).relu()


adjacency = torch.tensor([[0.0, 1.0], [2.0, 0.0]]).to_sparse()
result = propagate(adjacency, torch.ones(2, 3))
