"""Choose outside, and pass the choice in.

Each distinct choice is compiled once, so keep their number under `recompile_limit`, 8 by default.
"""

import random

import torch


@torch.compile(backend="eager")
def augment(image, turns):
    return image.rot90(turns) / 255


result = augment(torch.arange(4.0).view(2, 2), random.choice([0, 1, 2, 3]))
