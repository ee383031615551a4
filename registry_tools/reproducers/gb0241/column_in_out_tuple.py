# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Writing into a column of a matrix with an `out=` tuple.

A column is a strided view. Compiling rewrites `out=` as an operation that makes new tensors, where
such strides are hard to preserve. One such tensor in the tuple is enough.
"""

import torch


@torch.compile(backend="eager")
def record_best(table, scores):
    indices = torch.empty(3, dtype=torch.long)
    torch.max(scores, 1, out=(table[:, 0], indices))
    return table, indices


result = record_best(torch.zeros(3, 2), torch.arange(6.0).view(3, 2))
