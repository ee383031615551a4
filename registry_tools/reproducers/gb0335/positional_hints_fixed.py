# /// script
# [tool.regtool]
# changes = "Under Inductor, `hints_wrapper` fails to compile (torch 2.13)."
# ///
"""Write `hints=`.

The other three arguments have to stay positional.
"""

import torch
from torch._higher_order_ops import hints_wrapper


@torch.compile(backend="eager")
def activate(x):
    return hints_wrapper(lambda x: x.relu() + 1, (x,), {}, hints={"fuse": True})


result = activate(torch.ones(3))
