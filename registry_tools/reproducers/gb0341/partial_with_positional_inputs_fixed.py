# /// script
# [tool.regtool]
# changes = "Under Inductor on a CPU, `associative_scan` fails to compile (torch 2.13)."
# ///
"""Use a lambda in place of the partial.

This still calls the internal operator. The `associative_scan` function accepts partials, and is the
better choice in new code.
"""

import torch


def add_capped(a, b, cap):
    return [(a + b).clamp(max=cap)]


@torch.compile(backend="eager")
def running_total(x):
    return torch.ops.higher_order.associative_scan(lambda a, b: add_capped(a, b, cap=5), [x], ())


result = running_total(torch.arange(5.0))
