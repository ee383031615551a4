# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# slow = true
# ///
"""Consuming a very long generator.

Dynamo traces a generator one item at a time, and gives up after 102,400 items, whether or not it
would have ended. Getting that far takes many seconds.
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
def scale(x):
    return x * len(list(schedule()))


result = scale(torch.ones(3))
