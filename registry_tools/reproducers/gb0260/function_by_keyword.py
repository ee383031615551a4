# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Giving `functools.partial` its function by keyword.

The function is positional only, so `func=` is taken for one more argument to bind. The call fails
in eager too.
"""

import functools

import torch


@torch.compile(backend="eager")
def normalize(x):
    softmax = functools.partial(func=torch.softmax, dim=0)
    return softmax(x)


result = normalize(torch.ones(3))
