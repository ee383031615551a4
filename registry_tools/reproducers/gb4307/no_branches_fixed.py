"""Handle the empty list in Python.

The length of the list is known while tracing, so the test costs nothing, but each new length
compiles again.
"""

import torch
from torch._higher_order_ops import switch


@torch.compile(backend="eager")
def route(index, x, experts):
    if not experts:
        return x.clone()
    return switch(index, experts, (x,))


result = route(torch.tensor(0), torch.ones(3), [])
