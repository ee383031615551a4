# /// script
# [tool.regtool]
# changes = "An input that requires a gradient is no longer an error."
# ///
"""List the branches in order, and use the `switch` function.

Keys that are not 0, 1, 2 and so on have to be mapped to positions first.
"""

import torch
from torch._higher_order_ops import switch


@torch.compile(backend="eager")
def activate(index, x):
    branches = [lambda x: x.relu(), lambda x: x.tanh()]
    return switch(index, branches, (x,))


result = activate(torch.tensor(1), torch.ones(3))
