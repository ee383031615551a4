# /// script
# [tool.regtool]
# changes = """Under Inductor this example silently gives wrong numbers, near -9e34 (torch 2.13).
# There, draw the number outside and pass it in."""
# ///
"""Pass the seed by position.

A generator made inside the function starts again at each call, so it always gives the same
numbers.
"""

import random

import torch


@torch.compile(backend="eager")
def jitter(x):
    generator = random.Random(0)
    return x + generator.random()


result = jitter(torch.ones(3))
