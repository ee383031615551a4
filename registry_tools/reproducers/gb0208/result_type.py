# /// script
# [tool.regtool]
# example-of = ["named:result_type"]
# ///
"""Asking `torch.result_type` for a common dtype.

Dynamo records the call as an operation on its tensor arguments, and gets back a dtype, which a
graph cannot return. Tensor methods that give a `bool` or an `int`, such as `is_pinned` and
`storage_offset`, break likewise.
"""

import torch


@torch.compile(backend="eager")
def project(features, weights):
    dtype = torch.result_type(features, weights)
    return features.to(dtype) @ weights.to(dtype)


result = project(torch.ones(3), torch.ones(3, 2, dtype=torch.float64))
