# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Taking the `repr` of a `functools.partial` that holds a tensor.

The text includes the bound arguments, and a tensor has no values to print while Dynamo traces.
"""

import functools

import torch


@torch.compile(backend="eager")
def shift(x, bias):
    add_bias = functools.partial(torch.add, other=bias)
    return add_bias(x), repr(add_bias)


output, label = shift(torch.ones(3), torch.ones(3))
result = output, "add" in label
