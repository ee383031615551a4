"""Call the `switch` function.

The operands are optional there. It is a prototype, imported from a private module.
"""

import torch
from torch._higher_order_ops import switch


@torch.compile(backend="eager")
def activate(index, x):
    return switch(index, [lambda: x.relu(), lambda: x.tanh()])


result = activate(torch.tensor(1), torch.ones(3))
