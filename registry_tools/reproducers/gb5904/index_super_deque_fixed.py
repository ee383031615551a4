"""Read the attribute through `self`.

If a subclass or the instance overrides it, name the base class instead.
"""

import collections

import torch


class Tracker:
    recent = collections.deque([1.0, 2.0])


class Centered(Tracker):
    @torch.compile(backend="eager")
    def center(self, x):
        return x - self.recent[0]


result = Centered().center(torch.ones(3))
