# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Writing into a column of a matrix with `out=`.

A column is a strided view. Compiling rewrites `out=` as an operation that makes a new tensor,
where such strides are hard to preserve. A transposed buffer breaks for the same reason.
"""

import torch


@torch.compile(backend="eager")
def fill_column(table, x):
    torch.sin(x, out=table[:, 0])
    return table


result = fill_column(torch.zeros(3, 2), torch.ones(3))
