"""Assign the variable on every path.

Each value of `use_bias` gets a graph of its own.
"""

import torch


@torch.compile(backend="eager")
def project(x, use_bias):
    bias = 1.0 if use_bias else 0.0
    return x * 2 + bias


result = project(torch.ones(3), use_bias=False)
