# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# first = true
# ///
"""Choosing between two results by a tensor's value.

Dynamo records the graph before any data exists, so it cannot know which side of the `if` to
record. It compiles up to the test, lets Python decide, and compiles the rest separately. On a GPU
that also makes Python wait for the value at every call.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    if x.sum() > 0:
        return x * 2
    return x - 1


result = rescale(torch.ones(3))
