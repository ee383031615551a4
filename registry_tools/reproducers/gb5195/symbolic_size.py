# /// script
# dependencies = ["torch>=2.12"]
# [tool.regtool]
# contrived = true
# ///
"""Asking `elementwise_dtypes` about a dynamic size.

Dynamo works out this private type-promotion helper while it traces, which takes tensors or
constants. Under `dynamic=True` a size is a symbolic integer, which is neither.
"""

import torch
from torch._prims_common import ELEMENTWISE_TYPE_PROMOTION_KIND, elementwise_dtypes

PROMOTION = ELEMENTWISE_TYPE_PROMOTION_KIND.INT_TO_FLOAT


@torch.compile(backend="eager", dynamic=True)
def average(x):
    _, dtype = elementwise_dtypes(x, x.shape[0], type_promotion_kind=PROMOTION)
    return x.to(dtype).sum() / x.shape[0]


result = average(torch.arange(4))
