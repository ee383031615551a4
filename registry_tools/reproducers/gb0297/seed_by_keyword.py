# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Passing the seed of `random.Random` by keyword.

The parameter is called `x`, not `seed`, so this raises `TypeError` in eager too. Dynamo takes the
seed by position only.
"""

import random

import torch


@torch.compile(backend="eager")
def jitter(x):
    generator = random.Random(seed=0)
    return x + generator.random()


result = jitter(torch.ones(3))
