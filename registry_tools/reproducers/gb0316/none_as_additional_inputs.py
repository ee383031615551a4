# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Giving the raw `associative_scan` operator `None` as its additional inputs.

The third argument of this internal operator is a tuple of tensors that every step shares, and is
empty when there are none. The call fails in eager too.
"""

import torch


@torch.compile(backend="eager")
def running_total(x):
    return torch.ops.higher_order.associative_scan(lambda a, b: [a + b], [x], None)


result = running_total(torch.arange(4.0))
