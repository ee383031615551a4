# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Indexing a shape with an object whose `__index__` returns a tensor.

Python requires an `int` from `__index__`, so this raises `TypeError` in eager too. A tensor used
directly as the index does not come here: Dynamo first calls `item` on it (GB0124).
"""

import torch


class Axis:
    def __init__(self, position):
        self.position = position

    def __index__(self):
        return self.position


@torch.compile(backend="eager")
def divide_by_length(x, axis):
    return x / x.shape[axis]


result = divide_by_length(torch.ones(2, 4), Axis(torch.tensor(1)))
