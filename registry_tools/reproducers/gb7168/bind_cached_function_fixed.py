"""Bind the argument with `functools.partial`.

The result has no `__self__`. Dynamo traces the function behind the cache, so compiled calls do not
use the cache.
"""

import functools

import torch


@functools.lru_cache
def width(shape):
    return shape[-1]


@torch.compile(backend="eager")
def normalize(x):
    bound = functools.partial(width, tuple(x.shape))
    return x / bound()


result = normalize(torch.ones(3))
