# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Binding an `lru_cache` function to an object with `__get__`.

The cache wrapper is written in C and binds like a function. Dynamo can trace a call through it,
but not this binding by hand.
"""

import functools

import torch


@functools.lru_cache
def width(shape):
    return shape[-1]


@torch.compile(backend="eager")
def normalize(x):
    bound = width.__get__(tuple(x.shape))
    return x / bound()


result = normalize(torch.ones(3))
