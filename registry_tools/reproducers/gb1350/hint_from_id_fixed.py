# /// script
# [tool.regtool]
# changes = "The hint is the number of pending items, where it was an address and never 0."
# ///
"""Derive the hint from the contents.

A hint that comes from a constant or a container's length is checked at compile time.
"""

import operator

import torch


class Batches:
    def __init__(self):
        self.pending = [1, 2]

    def __length_hint__(self):
        return len(self.pending)


@torch.compile(backend="eager")
def double_if_pending(x):
    return x * 2 if operator.length_hint(Batches()) else x


result = double_if_pending(torch.ones(3))
