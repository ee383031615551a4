# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Giving the raw `switch` operator a bare tensor as its operands.

The operands are unpacked into the branch's arguments, so even a single one goes in a tuple. The
`switch` function always hands this internal operator a list.
"""

import torch


@torch.compile(backend="eager")
def activate(index, x):
    return torch.ops.higher_order.switch(index, [lambda x: x.relu(), lambda x: x.tanh()], x)


result = activate(torch.tensor(1), torch.ones(3))
