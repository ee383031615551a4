"""Consume the generator outside the compiled function, and pass in the answer.

The generator then runs as plain Python, far faster than Dynamo traces it.
"""

import torch


def schedule():
    for _ in range(21_000):
        yield 1
        yield 1
        yield 1
        yield 1
        yield 2


@torch.compile(backend="eager")
def scale(x, steps):
    return x * steps


result = scale(torch.ones(3), len(list(schedule())))
