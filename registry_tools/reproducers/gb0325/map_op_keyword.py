# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Passing a keyword argument to the raw `map_impl` operator.

Dynamo reads this internal operator's arguments by position only. The `map` function always passes
them that way, and has no keyword arguments to forward.
"""

import torch


@torch.compile(backend="eager")
def scale_rows(rows, scale):
    return torch.ops.higher_order.map_impl(
        lambda row, scale: [row * scale], [rows], pos_args=[scale]
    )


result = scale_rows(torch.ones(2, 3), torch.tensor(2.0))
