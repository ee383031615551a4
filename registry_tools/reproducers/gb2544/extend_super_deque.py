# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Extending a `deque` read through `super()` with `+=`.

Dynamo leaves `super().name` unresolved unless it is a literal, so it cannot see a container to add
to.
"""

import collections

import torch


class Tracker:
    recent = collections.deque([torch.zeros(3)], maxlen=4)


class Doubler(Tracker):
    @torch.compile(backend="eager")
    def step(self, x):
        recent = super().recent
        recent += [x * 2]
        return recent[-1] + 1


result = Doubler().step(torch.ones(3))
