# /// script
# [tool.regtool]
# changes = "A Python number, or a tensor with no dimensions, can give another dtype."
# ///
"""Use `torch.promote_types` on the dtypes.

Dynamo works that out while tracing. It differs from `result_type` only where an operand is a
Python number or a tensor with no dimensions.
"""

import torch


@torch.compile(backend="eager")
def project(features, weights):
    dtype = torch.promote_types(features.dtype, weights.dtype)
    return features.to(dtype) @ weights.to(dtype)


result = project(torch.ones(3), torch.ones(3, 2, dtype=torch.float64))
