# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Adding to an extra argument of `map` in place.

Under `torch.no_grad()`, the body of this prototype operator may write to its own row and nothing
else, since rows need not run in order. With gradients on, the same code gives GB0041.
"""

import torch
from torch._higher_order_ops import map as map_rows


def square_and_tally(row, totals):
    totals.add_(row)
    return row**2


@torch.compile(backend="eager")
def square_rows(rows, totals):
    return map_rows(square_and_tally, rows, totals), totals


with torch.no_grad():
    result = square_rows(torch.ones(2, 3), torch.zeros(3))
