# /// script
# dependencies = ["torch<2.12"]
# ///
"""Taking the `id()` of an object that the compiled function made.

A list built there has no address until run time, so Dynamo has no number to give.
"""

import torch

defaults = [1, 2]
defaults_id = id(defaults)


@torch.compile(backend="eager")
def rescale(x):
    scales = [3, 4]
    return x if id(scales) == defaults_id else x * scales[0]


result = rescale(torch.ones(3))
