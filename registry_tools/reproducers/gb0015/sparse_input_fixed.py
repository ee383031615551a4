# /// script
# [tool.regtool]
# changes = "The matrix's shape is no longer used, and its zeros get no gradient."
# ///
"""Pass the indices and values as dense tensors, and sum with `index_add`.

Clone both, since they are views of the sparse tensor. The function now forms a row of features for
every edge.
"""

import torch


@torch.compile(backend="eager")
def propagate(edges, weights, features):
    messages = weights[:, None] * features[edges[1]]
    return torch.zeros_like(features).index_add(0, edges[0], messages).relu()


adjacency = torch.tensor([[0.0, 1.0], [2.0, 0.0]]).to_sparse()
result = propagate(adjacency.indices().clone(), adjacency.values().clone(), torch.ones(2, 3))
