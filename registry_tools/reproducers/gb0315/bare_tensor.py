# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Giving the raw `associative_scan` operator a bare tensor to scan.

This internal operator works on a flat list of tensors. The `associative_scan` function makes that
list from a tensor or any container, so only a direct call gets here.
"""

import torch


@torch.compile(backend="eager")
def running_total(x):
    return torch.ops.higher_order.associative_scan(lambda a, b: a + b, x, ())


result = running_total(torch.arange(4.0))
