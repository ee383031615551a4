# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Replacing an object's `__dict__` with a dictionary keyed by a tensor.

Dynamo reads the keys of a new `__dict__` as attribute names, so it needs their values at compile
time. Eager accepts any hashable key.
"""

import torch


class State:
    pass


@torch.compile(backend="eager")
def rescale(x, state):
    state.__dict__ = {"scale": 2, x: 1}
    return x * state.__dict__["scale"] + state.__dict__[x]


result = rescale(torch.ones(3), State())
