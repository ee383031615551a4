# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Comparing the `id()` of a new object with a saved id.

A list built in the compiled function has no address until run time. Dynamo makes one up, which is
good only for an equality test against another made-up id.
"""

import torch

defaults = [1, 2]
defaults_id = id(defaults)


@torch.compile(backend="eager")
def rescale(x):
    scales = [3, 4]
    return x if id(scales) == defaults_id else x * scales[0]


result = rescale(torch.ones(3))
