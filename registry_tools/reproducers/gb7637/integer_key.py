# /// script
# dependencies = ["torch>=2.13"]
# [tool.regtool]
# contrived = true
# ///
"""Replacing an object's `__dict__` with a dictionary that has an integer key.

Dynamo reads the keys of a new `__dict__` as attribute names, which must be strings. Eager accepts
other keys, though no attribute access can reach them.
"""

import torch


class Scales:
    pass


@torch.compile(backend="eager")
def rescale(x, scales):
    scales.__dict__ = {0: 2.0}
    return x * scales.__dict__[0]


result = rescale(torch.ones(3), Scales())
