# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Deciding the flag of `wrap_with_set_grad_enabled` from a dynamic size.

The body of this internal operator is traced once, with gradients either on or off. With
`dynamic=True` a comparison of sizes is symbolic, and Dynamo does not settle it here. The code runs
in eager.
"""

import torch
from torch._higher_order_ops.wrap import wrap_with_set_grad_enabled


@torch.compile(backend="eager", dynamic=True)
def encode(x):
    return wrap_with_set_grad_enabled(len(x) < 3, lambda x: x * 2, x)


encoded = encode(torch.ones(4, requires_grad=True))
result = encoded, encoded.requires_grad
