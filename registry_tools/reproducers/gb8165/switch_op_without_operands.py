# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Leaving the operands out of a call to the raw `switch` operator.

The `switch` function defaults them to an empty tuple, but the internal operator behind it requires
all three arguments. The call fails in eager too.
"""

import torch


@torch.compile(backend="eager")
def activate(index, x):
    return torch.ops.higher_order.switch(index, [lambda: x.relu(), lambda: x.tanh()])


result = activate(torch.tensor(1), torch.ones(3))
