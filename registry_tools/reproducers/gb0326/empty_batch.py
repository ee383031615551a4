# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Running the raw `map_impl` operator over an empty batch.

Dynamo traces the body on the first row, so the input needs a leading dimension with at least one.
The `map` function refuses an empty batch earlier, so only a direct call of the internal operator
gives this id.
"""

import torch


@torch.compile(backend="eager")
def normalize(rows):
    return torch.ops.higher_order.map_impl(lambda row: [row.softmax(0)], [rows], [])


result = normalize(torch.ones(0, 3))
