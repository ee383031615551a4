# /// script
# [tool.regtool]
# example-of = ["named:Random|random|_random call:choice|choices|sample|shuffle"]
# ///
"""Picking an augmentation with `random.choice`.

Python's `random` module is on the list of code that Dynamo does not trace, and only a few of its
functions have special handling. `random.gauss` breaks in the same way.
"""

import random

import torch


@torch.compile(backend="eager")
def augment(image):
    turns = random.choice([0, 1, 2, 3])
    return image.rot90(turns) / 255


result = augment(torch.arange(4.0).view(2, 2))
