# /// script
# [tool.regtool]
# changes = """Under Inductor this `map` fails to compile, unless you pass `fullgraph=True` (torch
# 2.13)."""
# ///
"""Pass the arguments by position.

This still calls the internal operator. In new code, prefer the `map` function of
`torch._higher_order_ops`.
"""

import torch


@torch.compile(backend="eager")
def scale_rows(rows, scale):
    return torch.ops.higher_order.map_impl(lambda row, scale: [row * scale], [rows], [scale])


result = scale_rows(torch.ones(2, 3), torch.tensor(2.0))
