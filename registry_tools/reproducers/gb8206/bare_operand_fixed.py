"""Put the operand in a tuple, and use the `switch` function.

Every branch receives all the operands. The function is a prototype, imported from a private module.
"""

import torch
from torch._higher_order_ops import switch


@torch.compile(backend="eager")
def activate(index, x):
    return switch(index, [lambda x: x.relu(), lambda x: x.tanh()], (x,))


result = activate(torch.tensor(1), torch.ones(3))
