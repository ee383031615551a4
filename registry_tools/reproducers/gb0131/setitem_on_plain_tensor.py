"""Calling a class's `__setitem__` directly on something that is not an instance.

Python lets a method be borrowed for any object. Dynamo traces a function with this name only when
its first argument is a user-defined object, and here it is a tensor.
"""

import torch


class NonNegative(torch.Tensor):
    def __setitem__(self, index, value):
        self[index].fill_(max(value, 0))


@torch.compile(backend="eager")
def reset_first(x):
    NonNegative.__setitem__(x, 0, -1.0)
    return x * 2


result = reset_first(torch.ones(3))
