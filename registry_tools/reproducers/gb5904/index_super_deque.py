# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Indexing a `deque` read through `super()`.

A `deque` is indexed through the sequence protocol, not the mapping protocol that lists use. Dynamo
has no such indexing for a `super().name` lookup, which it leaves unresolved.
"""

import collections

import torch


class Tracker:
    recent = collections.deque([1.0, 2.0])


class Centered(Tracker):
    @torch.compile(backend="eager")
    def center(self, x):
        return x - super().recent[0]


result = Centered().center(torch.ones(3))
