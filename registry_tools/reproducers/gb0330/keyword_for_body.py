# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Forwarding a keyword argument through `wrap_with_set_grad_enabled`.

`torch.export` writes this internal operator in place of a `torch.no_grad()` block, always with
positional inputs, and Dynamo handles only that form. A direct call with keywords runs in eager.
"""

import torch
from torch._higher_order_ops.wrap import wrap_with_set_grad_enabled


def rescale(x, factor):
    return x * factor


@torch.compile(backend="eager")
def make_target(x):
    return wrap_with_set_grad_enabled(False, rescale, x, factor=2)


target = make_target(torch.ones(3, requires_grad=True))
result = target, target.requires_grad
