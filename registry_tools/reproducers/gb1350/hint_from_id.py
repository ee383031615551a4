# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Returning a value derived from `id()` from `__length_hint__`.

The id of an object created in the compiled function is not a constant to Dynamo, so it cannot
check that a hint made from it is a valid length.
"""

import operator

import torch


class Batches:
    def __init__(self):
        self.pending = [1, 2]

    def __length_hint__(self):
        return id(self.pending)


@torch.compile(backend="eager")
def double_if_pending(x):
    return x * 2 if operator.length_hint(Batches()) else x


result = double_if_pending(torch.ones(3))
