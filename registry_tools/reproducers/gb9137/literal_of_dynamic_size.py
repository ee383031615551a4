# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Subscripting a `typing` construct with a dynamic size.

Dynamo builds the real type object while tracing, so everything in the brackets must be a constant.
With `dynamic=True` a size is a symbol.
"""

import typing

import torch


@torch.compile(backend="eager", dynamic=True)
def count_scaled(x):
    length = typing.cast(typing.Literal[x.shape[0]], len(x))
    return x / length


result = count_scaled(torch.ones(3))
