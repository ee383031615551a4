# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Returning an empty list from the combining function of `associative_scan`.

The function has to return a new value for each scanned tensor; here a filter drops the only one.
The script calls the internal operator, because the `associative_scan` function does not reach it on
the CPU in every release.
"""

import torch


def add_pairs(a, b):
    return [total for total in [a + b] if total.is_floating_point()]


@torch.compile(backend="eager")
def running_total(x):
    return torch.ops.higher_order.associative_scan(add_pairs, [x], ())


result = running_total(torch.arange(4))
