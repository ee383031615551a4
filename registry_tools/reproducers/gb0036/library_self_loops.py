# /// script
# [tool.regtool]
# example-of = [
#   "in:remove_self_loops|add_remaining_self_loops file:torch_geometric/* in:gcn_norm|forward",
# ]
# mended-by = "capture_dynamic_output_shape_ops"
# ///
"""Using a graph layer that replaces the self-loops at each call.

`GCNConv` and `GATConv` in PyTorch Geometric first filter the edges by a mask, so the number of
edges depends on the data.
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
result = torch.compile(convolve, backend="eager")(x, edges)
