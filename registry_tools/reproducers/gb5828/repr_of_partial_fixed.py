# /// script
# dependencies = ["torch>=2.16"]
# [tool.regtool]
# changes = "The label is the function's name alone, without the bound arguments."
# ///
"""Describe the partial by its function's name.

The label no longer shows the bound arguments.
"""

import functools

import torch


@torch.compile(backend="eager")
def shift(x, bias):
    add_bias = functools.partial(torch.add, other=bias)
    return add_bias(x), add_bias.func.__name__


output, label = shift(torch.ones(3), torch.ones(3))
result = output, "add" in label
