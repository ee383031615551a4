# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Calling an object whose `__call__` is written in C.

Dynamo traces a callable object by stepping into its `__call__`. A `ctypes` function pointer has no
Python code there, even when it wraps a Python function.
"""

import ctypes

import torch


@ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_int)
def learning_rate(epoch):
    return 0.5**epoch


@torch.compile(backend="eager")
def step(gradient, epoch):
    return gradient * learning_rate(epoch)


result = step(torch.ones(3), 2)
