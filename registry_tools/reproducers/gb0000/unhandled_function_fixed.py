"""Handle the function in the override.

Dynamo traces through the override, and guards on the values that it reads.
"""

import torch


class Scalar:
    def __init__(self, value):
        self.value = value

    @classmethod
    def __torch_function__(cls, func, types, args=(), kwargs=None):
        if func not in (torch.add, torch.mul):
            return NotImplemented
        return func(args[0], args[1].value)


@torch.compile(backend="eager")
def scale(x, factor):
    return torch.mul(x, factor)


result = scale(torch.ones(3), Scalar(2))
