# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Calling the raw `switch` operator with an empty list of branches.

With no branch there is nothing to take the output's shape from, and nothing to run in eager either.
The `switch` function refuses an empty list before it calls this internal operator.
"""

import torch


@torch.compile(backend="eager")
def route(index, x, experts):
    return torch.ops.higher_order.switch(index, experts, (x,))


result = route(torch.tensor(0), torch.ones(3), [])
