"""Make the call outside, and pass in its result.

This works where the call needs nothing that the graph computes. Otherwise wrap it in a custom
operator.
"""

import ctypes

import torch


@ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_int)
def learning_rate(epoch):
    return 0.5**epoch


@torch.compile(backend="eager")
def step(gradient, rate):
    return gradient * rate


result = step(torch.ones(3), learning_rate(2))
