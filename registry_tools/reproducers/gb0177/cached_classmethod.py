"""Calling a class method of a tensor subclass that is wrapped in `functools.cache`.

Dynamo expects a Python function under `classmethod`, and the cache wrapper is an object
implemented in C.
"""

import functools

import torch


class Quantized(torch.Tensor):
    @classmethod
    @functools.cache
    def levels(cls):
        return 2**8


@torch.compile(backend="eager")
def dequantize(x):
    return x / x.levels()


result = dequantize(torch.ones(3).as_subclass(Quantized)).tolist()
