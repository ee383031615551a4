# /// script
# requires-python = ">=3.12"
# dependencies = ["torch>=2.13,<2.14"]
# ///
"""A comprehension with a break in it, inside an `except` block.

The `print` is a break of its own (GB0059). To run just the comprehension in eager, Dynamo matches
the instructions after its loop against a few patterns, and Python lays them out differently in an
exception handler.
"""

import torch

cache = {}


def checked(tensor):
    print("shape:", tensor.shape)
    return tensor


@torch.compile(backend="eager")
def pyramid(x):
    try:
        levels = cache["levels"]
    except KeyError:
        levels = [checked(x[::step]) for step in (1, 2)]
    return torch.cat(levels)


result = pyramid(torch.ones(4))
