# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Adding to a captured tensor in place inside `map`.

All rows share a tensor that the body captures, so a write to it would make them depend on each
other's order. This id needs `torch.no_grad()`; with gradients on, the prototype operator refuses
every write as GB0041.
"""

import torch
from torch._higher_order_ops import map as map_rows


@torch.compile(backend="eager")
def square_rows(rows, totals):
    def square(row):
        totals.add_(row)
        return row**2

    return map_rows(square, rows), totals


with torch.no_grad():
    result = square_rows(torch.ones(2, 3), torch.zeros(3))
