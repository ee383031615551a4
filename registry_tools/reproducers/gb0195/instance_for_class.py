# /// script
# dependencies = ["torch<2.13"]
# ///
"""Passing a tensor to `issubclass`.

Dynamo answers `issubclass` from the real objects, and has none for a tensor. The first argument
must be a class, so this raises `TypeError` in eager too.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    return x * 2 if issubclass(x, torch.Tensor) else torch.tensor(x) * 2


result = double(torch.ones(3))
