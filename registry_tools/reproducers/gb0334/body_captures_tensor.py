# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Capturing a tensor in the body of `wrap_with_autocast`.

This internal operator comes from `torch.export`, whose bodies receive every tensor as an argument.
Unlike with `torch.cond`, Dynamo does not add captured tensors to the call. The code runs in eager.
"""

import torch
from torch._higher_order_ops.wrap import wrap_with_autocast


@torch.compile(backend="eager")
def embed(x, weight):
    return wrap_with_autocast("cpu", torch.bfloat16, True, None, lambda x: x @ weight, x)


result = embed(torch.ones(2, 3), torch.ones(3, 3))
