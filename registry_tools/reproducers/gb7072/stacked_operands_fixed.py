"""Pass the operands as a tuple.

They go in the order in which the product takes them, and need not have one shape.
"""

import torch
from torch._higher_order_ops import flex_gemm


@torch.compile(backend="eager")
def linear_relu(x, weight):
    return flex_gemm(torch.mm, (x, weight), lambda product: product.relu())


result = linear_relu(torch.ones(2, 2), torch.eye(2))
