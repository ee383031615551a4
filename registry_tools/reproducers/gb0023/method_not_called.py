# /// script
# dependencies = ["torch<2.13"]
# ///
"""Comparing a tensor's method instead of its result.

The parentheses of `x.dim()` are missing, so a bound method is compared, and Dynamo has no value
for that. Eager raises no error with `==`: the test is simply always false.
"""

import torch


@torch.compile(backend="eager")
def check_batched(x):
    return x * 2, x.dim == 2


result = check_batched(torch.ones(3))
