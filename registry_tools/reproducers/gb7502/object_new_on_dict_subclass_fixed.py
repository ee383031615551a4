"""Allocate with the `__new__` of the built-in base class.

A class that does nothing else in `__new__` can drop the method altogether.
"""

import torch


class Batch(dict):
    def __new__(cls, **fields):
        return dict.__new__(cls)


@torch.compile(backend="eager")
def collate(x):
    return Batch(inputs=x * 2)["inputs"]


result = collate(torch.ones(3))
