"""Bind the argument with `functools.partial`.

A partial is called the same way, but has no `__self__` or `__func__`.
"""

import functools

import torch


@torch.compile(backend="eager")
def rescale(x):
    def double(self):
        return self * 2

    bound = functools.partial(double, x)
    return bound()


result = rescale(torch.ones(3))
