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
def record_best(table, scores):
    values, indices = torch.max(scores, 1)
    table[:, 0] = values
    return table, indices


result = record_best(torch.zeros(3, 2), torch.arange(6.0).view(3, 2))
