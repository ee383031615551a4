# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Enabling `wrap_with_autocast` according to a dynamic size.

The settings of this internal operator decide the dtypes in its body, so they have to be known while
tracing. With `dynamic=True` a comparison of sizes is symbolic, and Dynamo does not settle it here.
The code runs in eager.
"""

import torch
from torch._higher_order_ops.wrap import wrap_with_autocast


@torch.compile(backend="eager", dynamic=True)
def gram(x):
    large = len(x) > 2
    return wrap_with_autocast("cpu", torch.bfloat16, large, None, lambda x: x @ x.T, x)


result = gram(torch.ones(4, 3))
