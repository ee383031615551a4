# /// script
# [tool.regtool]
# changes = "The shorter branch returns one more value, a zero."
# ///
"""Give the shorter branch a placeholder.

It must have the dtype and rank of the tensor that it stands for.
"""

import torch
from torch._higher_order_ops import switch


@torch.compile(backend="eager")
def center(mode, x):
    branches = [lambda x: (x.clone(), x.new_zeros(())), lambda x: (x - x.mean(), x.mean())]
    return switch(mode, branches, (x,))


result = center(torch.tensor(1), torch.arange(3.0))
