# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Binding an inner function with `types.FunctionType.__get__`.

Dynamo makes a bound method this way only from a function that existed before tracing began.
"""

import types

import torch


@torch.compile(backend="eager")
def rescale(x):
    def double(self):
        return self * 2

    bound = types.FunctionType.__get__(double, x)
    return bound()


result = rescale(torch.ones(3))
