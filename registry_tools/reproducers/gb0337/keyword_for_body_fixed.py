# /// script
# [tool.regtool]
# changes = "Under Inductor, `strict_mode` fails to compile (torch 2.13)."
# ///
"""Bind the keyword in a lambda.

The value becomes a constant in the traced region.
"""

import torch


def rescale(x, factor):
    return x * factor


@torch.compile(backend="eager")
def double(x):
    return torch.ops.higher_order.strict_mode(lambda x: rescale(x, factor=2), (x,))


result = double(torch.ones(3))
