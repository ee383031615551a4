"""Sorting a list by a value computed from tensors.

Dynamo sorts Python lists while tracing, and the order it finds is fixed in the graph. An order
that depends on the data cannot be known then.
"""

import torch


@torch.compile(backend="eager")
def order_by_norm(vectors):
    ordered = list(vectors)
    ordered.sort(key=lambda v: v.norm())
    return torch.stack(ordered)


result = order_by_norm([torch.full((2,), 3.0), torch.ones(2)])
