"""Filling a tensor with random integers by `random_`.

One overload of the underlying operator has an argument named `from`, which is not valid in the
Python code generated for a graph. Dynamo refuses every call of `random_`, whatever its arguments.
"""

import torch


@torch.compile(backend="eager")
def add_noise(x):
    return x + torch.empty_like(x).random_(0, 10)


torch.manual_seed(0)
result = add_noise(torch.ones(3))
