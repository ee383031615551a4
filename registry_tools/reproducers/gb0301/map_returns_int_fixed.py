# /// script
# [tool.regtool]
# changes = """Under Inductor this `map` fails to compile, unless you pass `fullgraph=True` (torch
# 2.13)."""
# ///
"""Return the number as a tensor.

The output holds one copy for each row. A value that is the same for all rows is cheaper to compute
outside the `map`.
"""

import torch
from torch._higher_order_ops import map as map_rows


@torch.compile(backend="eager")
def summarize(rows):
    return map_rows(lambda row: (row.sum(), torch.full((), row.numel())), rows)


result = summarize(torch.ones(2, 3))
