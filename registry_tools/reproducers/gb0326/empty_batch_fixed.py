"""Return early when the batch is empty.

You have to state the shape of the empty output yourself, and empty input gets a compile of its own.
"""

import torch


@torch.compile(backend="eager")
def normalize(rows):
    if len(rows) == 0:
        return [torch.empty_like(rows)]
    return torch.ops.higher_order.map_impl(lambda row: [row.softmax(0)], [rows], [])


result = normalize(torch.ones(0, 3))
