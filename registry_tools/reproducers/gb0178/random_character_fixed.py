"""Draw the character outside the compiled function.

Each new string that the function inspects compiles it again.
"""

import random

import torch


@torch.compile(backend="eager")
def step(x, tag):
    return x * 2, tag


random.seed(0)
result = step(torch.ones(3), chr(random.randint(65, 90)))
