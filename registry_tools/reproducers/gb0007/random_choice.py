"""Picking an augmentation with `random.choice`.

Dynamo handles a few functions of `random`, such as `random.random`, and skips the rest of the
module, `choice` and `gauss` included.
"""

import random

import torch


@torch.compile(backend="eager")
def augment(image):
    turns = random.choice([0, 1, 2, 3])
    return image.rot90(turns) / 255


result = augment(torch.arange(4.0).view(2, 2))
