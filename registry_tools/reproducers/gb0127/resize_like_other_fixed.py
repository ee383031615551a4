"""Allocate the buffer at its final size with `torch.empty_like`.

This makes a new tensor, so it does not resize one that other code holds.
"""

import torch


@torch.compile(backend="eager")
def add_margin(x):
    margin = torch.empty_like(x)
    return x + margin.fill_(0.5)


result = add_margin(torch.ones(3))
