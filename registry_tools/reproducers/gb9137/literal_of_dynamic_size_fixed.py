"""Name a type that does not depend on the input.

`typing.cast` returns its value unchanged, so the result is the same, and a type checker could not
use the run-time size anyway.
"""

import typing

import torch


@torch.compile(backend="eager", dynamic=True)
def count_scaled(x):
    length = typing.cast(int, len(x))
    return x / length


result = count_scaled(torch.ones(3))
