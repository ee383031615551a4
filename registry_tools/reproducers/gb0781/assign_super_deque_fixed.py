"""Read the attribute through `self`.

If a subclass or the instance overrides it, name the base class instead.
"""

import collections

import torch


class Tracker:
    recent = collections.deque([None])


class Doubler(Tracker):
    @torch.compile(backend="eager")
    def step(self, x):
        self.recent[0] = x * 2
        return self.recent[0] + 1


result = Doubler().step(torch.ones(3))
