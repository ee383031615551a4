# /// script
# requires-python = ">=3.11"
# dependencies = ["torch>=2.11,<2.14"]
# ///
"""Using `yield from` on an object whose iterator has `__next__` but no `__iter__`.

Python needs only `__next__` on the iterator, so this runs in eager. Dynamo asks for a full
`collections.abc.Iterator`, which has both methods.
"""

import torch


class Cursor:
    def __init__(self, left):
        self.left = left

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
