# /// script
# [tool.regtool]
# changes = "Under Inductor on a CPU, `associative_scan` fails to compile (torch 2.13)."
# ///
"""Return a list, like the input.

The type of the container counts too: a tuple does not match a list.
"""

import torch


@torch.compile(backend="eager")
def running_total(x):
    return torch.ops.higher_order.associative_scan(lambda a, b: [a + b], [x], ())


result = running_total(torch.arange(4.0))
