# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Assigning to an item of a `deque` read through `super()`.

Dynamo does not resolve the lookup to a container that it tracks, so it has nowhere to record the
write.
"""

import collections

import torch


class Tracker:
    recent = collections.deque([None])


class Doubler(Tracker):
    @torch.compile(backend="eager")
    def step(self, x):
        super().recent[0] = x * 2
        return self.recent[0] + 1


result = Doubler().step(torch.ones(3))
