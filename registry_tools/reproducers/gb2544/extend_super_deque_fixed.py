"""Read the attribute through `self`.

If a subclass or the instance overrides it, name the base class instead.
"""

import collections

import torch


class Tracker:
    recent = collections.deque([torch.zeros(3)], maxlen=4)


class Doubler(Tracker):
    @torch.compile(backend="eager")
    def step(self, x):
        recent = self.recent
        recent += [x * 2]
        return recent[-1] + 1


result = Doubler().step(torch.ones(3))
