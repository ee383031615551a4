# /// script
# [tool.regtool]
# changes = """Under Inductor this `map` fails to compile, unless you pass `fullgraph=True` (torch
# 2.16)."""
# ///
"""Do the reduction outside the `map`.

A sum over the rows gives the same totals, up to rounding. Where a row needs the totals so far, use
`scan`.
"""

import torch
from torch._higher_order_ops import map as map_rows


@torch.compile(backend="eager")
def square_rows(rows, totals):
    def square(row):
        return row**2

    totals.add_(rows.sum(0))
    return map_rows(square, rows), totals


with torch.no_grad():
    result = square_rows(torch.ones(2, 3), torch.zeros(3))
