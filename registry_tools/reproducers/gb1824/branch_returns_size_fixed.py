# /// script
# [tool.regtool]
# changes = "The count takes the dtype of the input, so in half precision a large one is rounded."
# ///
"""Return the size as a tensor.

It can be used in arithmetic as before, but no longer as a shape without `.item()`.
"""

import torch
from torch._higher_order_ops import switch


@torch.compile(backend="eager", dynamic=True)
def mean_from(start, x):
    branches = [
        lambda x: (x.sum(), x.new_full((), len(x))),
        lambda x: (x[1:].sum(), x.new_full((), len(x) - 1)),
    ]
    total, count = switch(start, branches, (x,))
    return total / count


result = mean_from(torch.tensor(1), torch.ones(4))
