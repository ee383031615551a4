"""Call the method, and use the `switch` function.

It clamps an index that is out of range to the first or last branch, without an error.
"""

import torch
from torch._higher_order_ops import switch


@torch.compile(backend="eager")
def route(scores, x):
    return switch(scores.argmax(), [lambda x: x.relu(), lambda x: x.tanh()], (x,))


result = route(torch.tensor([0.2, 0.8]), torch.ones(3))
