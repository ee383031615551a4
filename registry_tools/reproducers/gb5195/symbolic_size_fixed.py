"""Pass a constant of the same type in place of the size.

Promotion looks at a Python number's type and not at its value, so any `int` gives the same answer.
"""

import torch
from torch._prims_common import ELEMENTWISE_TYPE_PROMOTION_KIND, elementwise_dtypes

PROMOTION = ELEMENTWISE_TYPE_PROMOTION_KIND.INT_TO_FLOAT


@torch.compile(backend="eager", dynamic=True)
def average(x):
    _, dtype = elementwise_dtypes(x, 1, type_promotion_kind=PROMOTION)
    return x.to(dtype).sum() / x.shape[0]


result = average(torch.arange(4))
