# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Giving the raw `switch` operator its branches in a dictionary.

The index is a position and not a key, so the branches go in a list or a tuple. The `switch`
function checks that before it calls this internal operator.
"""

import torch


@torch.compile(backend="eager")
def activate(index, x):
    branches = {0: lambda x: x.relu(), 1: lambda x: x.tanh()}
    return torch.ops.higher_order.switch(index, branches, (x,))


result = activate(torch.tensor(1), torch.ones(3))
