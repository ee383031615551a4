# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Forwarding a keyword argument through `wrap_with_autocast`.

`torch.export` writes this internal operator in place of a `torch.autocast` block, always with
positional inputs, and Dynamo handles only that form. A direct call with keywords runs in eager.
"""

import torch
from torch._higher_order_ops.wrap import wrap_with_autocast


def project(x, weight):
    return x @ weight


@torch.compile(backend="eager")
def embed(x, weight):
    return wrap_with_autocast("cpu", torch.bfloat16, True, None, project, x, weight=weight)


result = embed(torch.ones(2, 3), torch.ones(3, 3))
