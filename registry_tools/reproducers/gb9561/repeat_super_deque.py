# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Repeating a `deque` read through `super()` with `*=`.

The operator changes the container in place. Dynamo holds only the unresolved `super().name`
lookup, on which it cannot record a change.
"""

import collections

import torch


class Schedule:
    rates = collections.deque([1.0, 0.5])


class TwoCycles(Schedule):
    @torch.compile(backend="eager")
    def average(self, x):
        rates = super().rates
        rates *= 2
        return x / len(rates)


result = TwoCycles().average(torch.ones(3))
