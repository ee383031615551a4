# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Comparing built-in methods bound by hand to two tuples of tensors.

Two bound methods are equal only if they belong to the very same object. Dynamo does not track the
identity of a tuple that holds tensors.
"""

import torch


@torch.compile(backend="eager")
def combine(x, y):
    left, right = (x,), (y,)
    same = tuple.count.__get__(left) == tuple.count.__get__(right)
    return x * 2 if same else x + y


result = combine(torch.ones(3), torch.zeros(3))
