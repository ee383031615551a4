"""Sizing an empty buffer with `resize_as_`.

Older code allocates an empty tensor and then resizes it to match another. Dynamo does not follow a
tensor whose storage is reallocated in place.
"""

import torch


@torch.compile(backend="eager")
def add_margin(x):
    margin = x.new_empty(0).resize_as_(x)
    return x + margin.fill_(0.5)


result = add_margin(torch.ones(3))
