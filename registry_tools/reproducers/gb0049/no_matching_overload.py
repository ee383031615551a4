"""Calling a `torch.ops` operator with arguments that fit none of its overloads.

Dynamo picks the overload while it traces. No overload of `aten.sum` takes a float as the
dimension, so the call fails in eager too.
"""

import torch


@torch.compile(backend="eager")
def row_sums(x):
    return torch.ops.aten.sum(x, [1.0])


result = row_sums(torch.ones(2, 3))
