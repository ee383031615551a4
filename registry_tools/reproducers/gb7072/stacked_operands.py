# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Giving `flex_gemm` a tensor where it expects the tuple of operands.

The second argument of this private function lists the inputs of the matrix product. Stacking them
into one tensor does not do, and fails in eager too.
"""

import torch
from torch._higher_order_ops import flex_gemm


@torch.compile(backend="eager")
def linear_relu(x, weight):
    return flex_gemm(torch.mm, torch.stack([x, weight]), lambda product: product.relu())


result = linear_relu(torch.ones(2, 2), torch.eye(2))
