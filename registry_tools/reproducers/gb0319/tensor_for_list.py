# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Returning a bare tensor from the combining function when `associative_scan` was given a list.

Each output is fed back as an input, so it needs the same containers as the scanned value. The
script calls the internal operator, because the `associative_scan` function does not reach it on the
CPU in every release.
"""

import torch


@torch.compile(backend="eager")
def running_total(x):
    return torch.ops.higher_order.associative_scan(lambda a, b: a + b, [x], ())


result = running_total(torch.arange(4.0))
