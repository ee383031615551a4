# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Forwarding a keyword argument through the raw `strict_mode` operator.

This internal operator takes a function and a tuple of operands, and has no way to hand keywords on.
The call fails in eager too.
"""

import torch


def rescale(x, factor):
    return x * factor


@torch.compile(backend="eager")
def double(x):
    return torch.ops.higher_order.strict_mode(rescale, (x,), factor=2)


result = double(torch.ones(3))
