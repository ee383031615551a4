# /// script
# dependencies = ["torch<2.14"]
# ///
"""Give the iterator an `__iter__` that returns itself.

The iterator protocol asks for it anyway, and nothing else changes.
"""

import torch


class Cursor:
    def __init__(self, left):
        self.left = left

    def __iter__(self):
        return self

    def __next__(self):
        if self.left == 0:
            raise StopIteration
        self.left -= 1
        return self.left


class Countdown:
    def __iter__(self):
        return Cursor(3)


def steps():
    yield from Countdown()


@torch.compile(backend="eager")
def denoise(x):
    for step in steps():
        x = x * 2 + step
    return x


result = denoise(torch.ones(3))
