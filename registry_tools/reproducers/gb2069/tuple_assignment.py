# /// script
# requires-python = ">=3.12"
# dependencies = ["torch>=2.14"]
# ///
"""A comprehension with a break in it, as the last value of a tuple assignment.

The `print` is a break of its own (GB0059). To run just the comprehension in eager, Dynamo has to
tell which name gets its result, and here two assignments follow it.
"""

import torch


def checked(tensor):
    print("shape:", tensor.shape)
    return tensor


@torch.compile(backend="eager")
def pyramid(x):
    total, levels = x.sum(), [checked(x[::step]) for step in (1, 2)]
    return torch.cat(levels) / total


result = pyramid(torch.ones(4))
