# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Capturing a tensor in the body of `wrap_with_set_grad_enabled`.

This internal operator comes from `torch.export`, whose bodies receive every tensor as an argument.
Unlike with `torch.cond`, Dynamo does not add captured tensors to the call. The code runs in eager.
"""

import torch
from torch._higher_order_ops.wrap import wrap_with_set_grad_enabled


@torch.compile(backend="eager")
def make_target(x, weight):
    return wrap_with_set_grad_enabled(False, lambda x: x * weight, x)


target = make_target(torch.ones(3), torch.ones(3, requires_grad=True))
result = target, target.requires_grad
