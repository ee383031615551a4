"""Estimate shapes with a `meta` tensor.

It holds no data either, but it is an ordinary tensor that Dynamo can ask. Unlike a fake tensor, it
does not stand for a particular device.
"""

import torch


@torch.compile(backend="eager")
def increment(x):
    if torch._C._is_cow_tensor(x):
        x = x.clone()
    return x + 1


result = increment(torch.ones(3, device="meta")).shape
