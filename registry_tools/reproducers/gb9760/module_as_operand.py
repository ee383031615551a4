# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Passing a module to the raw `switch` operator as an operand.

Operands become inputs of every branch's graph, and a module cannot be one. The call fails in eager
too. The `switch` function refuses it earlier, so only a direct call of the internal operator gives
this id.
"""

import torch


@torch.compile(backend="eager")
def activate(index, x, layer):
    branches = [lambda x, layer: -x, lambda x, layer: layer(x)]
    return torch.ops.higher_order.switch(index, branches, (x, layer))


result = activate(torch.tensor(1), torch.ones(3), torch.nn.Tanh())
