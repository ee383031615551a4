# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Passing a list of tensors to an `assume_constant_result` function.

Dynamo calls the function once at compile time, so it needs real arguments. It can supply a lone
tensor, but not tensors inside a container.
"""

import torch


@torch.compiler.assume_constant_result
def weight(branches):
    return 1 / len(branches)


@torch.compile(backend="eager")
def average(x, y):
    branches = [x, y]
    return (x + y) * weight(branches)


result = average(torch.ones(3), torch.zeros(3))
