# /// script
# [tool.regtool]
# changes = "Under Inductor on a CPU, `associative_scan` fails to compile (torch 2.13)."
# ///
"""Pass an empty tuple.

This still calls the internal operator; the `associative_scan` function supplies the argument
itself.
"""

import torch


@torch.compile(backend="eager")
def running_total(x):
    return torch.ops.higher_order.associative_scan(lambda a, b: [a + b], [x], ())


result = running_total(torch.arange(4.0))
