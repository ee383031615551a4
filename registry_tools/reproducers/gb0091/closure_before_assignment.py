"""Calling an inner function before a variable it uses is assigned.

The inner function shares `scale` with its parent through a closure cell, which is still empty at
the call. Eager raises `NameError`.
"""

import torch


@torch.compile(backend="eager")
def normalize(x):
    def rescale():
        return x / scale

    y = rescale()
    scale = x.sum()
    return y


result = normalize(torch.ones(3))
