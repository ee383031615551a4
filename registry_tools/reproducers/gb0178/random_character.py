"""Passing a `random` number to a built-in that Dynamo can only evaluate while compiling.

Dynamo turns `random.randint` into a graph input that is drawn again at each call. `chr` has no
graph operation, and needs the actual number.
"""

import random

import torch


@torch.compile(backend="eager")
def step(x):
    tag = chr(random.randint(65, 90))
    return x * 2, tag


random.seed(0)
result = step(torch.ones(3))
