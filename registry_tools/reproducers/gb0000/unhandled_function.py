"""Calling a function that a `__torch_function__` override does not handle.

Returning `NotImplemented` passes the call to the next argument's override. When none is left,
eager raises `TypeError`, and Dynamo breaks so that eager can raise it.
"""

import torch


class Scalar:
    def __init__(self, value):
        self.value = value

    @classmethod
    def __torch_function__(cls, func, types, args=(), kwargs=None):
        if func not in (torch.add,):
            return NotImplemented
        return func(args[0], args[1].value)


@torch.compile(backend="eager")
def scale(x, factor):
    return torch.mul(x, factor)


result = scale(torch.ones(3), Scalar(2))
