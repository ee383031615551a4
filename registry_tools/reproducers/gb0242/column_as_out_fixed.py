# /// script
# [tool.regtool]
# changes = "Values that do not fit the column are an error, where `out=` was resized."
# ///
"""Assign the result to the column.

Assignment to a strided view is traced. It costs a temporary tensor and a copy, unless the backend
removes them.
"""

import torch


@torch.compile(backend="eager")
def fill_column(table, x):
    table[:, 0] = torch.sin(x)
    return table


result = fill_column(torch.zeros(3, 2), torch.ones(3))
