"""Add the self-loops beforehand, and pass `add_self_loops=False`.

The results are the same if you prepare each graph as the layer did. For `GCNConv`, apply the
transform `GCNNorm`, and pass `normalize=False`.
"""

import torch


def with_self_loops(edges, nodes):  # the library's code
    edges = edges[:, edges[0] != edges[1]]
    return torch.cat([edges, torch.arange(nodes).expand(2, -1)], 1)


def convolve(x, edges, add_self_loops=True):  # the library's code
    if add_self_loops:
        edges = with_self_loops(edges, len(x))
    return torch.zeros_like(x).index_add(0, edges[1], x[edges[0]])


x, edges = torch.randn(3, 2), torch.tensor([[0, 1, 1], [1, 1, 2]])
edges = with_self_loops(edges, len(x))
result = torch.compile(convolve, backend="eager")(x, edges, add_self_loops=False)
