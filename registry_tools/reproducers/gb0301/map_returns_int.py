# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Returning a Python integer from the function given to `map`.

The prototype `map` operator stacks what each row returns, so every output has to be a tensor or
`None`. A count or a size taken from the row is a plain `int`.
"""

import torch
from torch._higher_order_ops import map as map_rows


@torch.compile(backend="eager")
def summarize(rows):
    return map_rows(lambda row: (row.sum(), row.numel()), rows)


result = summarize(torch.ones(2, 3))
