# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Mentioning a tensor in the message of `torch._check`.

Dynamo turns the `lambda` into a real function while it traces, and has no real tensor to put in
its closure. Reading only `x.dim()` does not help, because the closure holds `x` itself.
"""

import torch


@torch.compile(backend="eager")
def row_sums(x):
    torch._check(x.dim() == 2, lambda: f"expected a matrix, got {x.dim()} dimensions")
    return x.sum(dim=1)


result = row_sums(torch.ones(2, 3))
