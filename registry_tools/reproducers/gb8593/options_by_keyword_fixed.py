"""Call the `flex_gemm` function.

It takes only the step that follows the product, and builds the body itself. It is imported from a
private module.
"""

import torch
from torch._higher_order_ops import flex_gemm


@torch.compile(backend="eager")
def linear_relu(x, weight):
    return flex_gemm(torch.mm, (x, weight), lambda product: product.relu(), kernel_options={})


result = linear_relu(torch.ones(2, 3), torch.ones(3, 2))
