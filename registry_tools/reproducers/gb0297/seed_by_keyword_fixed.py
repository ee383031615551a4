"""Pass the seed by position, and draw the number outside.

A generator made inside the function would start again at each call, and so always give the same
number. Under Inductor, torch 2.13 also gets that number wrong, with no error.
"""

import random

import torch


@torch.compile(backend="eager")
def jitter(x, offset):
    return x + offset


generator = random.Random(0)
result = jitter(torch.ones(3), generator.random())
