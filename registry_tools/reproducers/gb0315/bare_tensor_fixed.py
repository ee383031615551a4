"""Call the `associative_scan` function.

It is a prototype, imported from a private module. `combine_mode="generic"` works on any device, and
expands the scan into ordinary operations.
"""

import torch
from torch._higher_order_ops import associative_scan


@torch.compile(backend="eager")
def running_total(x):
    return associative_scan(lambda a, b: a + b, x, dim=0, combine_mode="generic")


result = running_total(torch.arange(4.0))
