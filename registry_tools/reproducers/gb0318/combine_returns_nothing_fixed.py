# /// script
# [tool.regtool]
# changes = "Under Inductor on a CPU, `associative_scan` fails to compile (torch 2.13)."
# ///
"""Return one tensor for each input.

Tensors that should not be scanned have to be left out before the call.
"""

import torch


def add_pairs(a, b):
    return [a + b]


@torch.compile(backend="eager")
def running_total(x):
    return torch.ops.higher_order.associative_scan(add_pairs, [x], ())


result = running_total(torch.arange(4))
