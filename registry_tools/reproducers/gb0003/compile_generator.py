# /// script
# requires-python = ">=3.11"
# ///
"""Putting `torch.compile` on a generator function.

A generator's frame is suspended at every `yield`, and Dynamo can trace one only when a compiled
function consumes it. The error needs `fullgraph=True`: without it the generator runs uncompiled
and no break is logged.
"""

import torch


@torch.compile(backend="eager", fullgraph=True)
def powers(x):
    yield x**2
    yield x**3


result = list(powers(torch.full((3,), 2.0)))
