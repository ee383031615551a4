# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# first = true
# example-of = ["shape:chooses"]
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


x = torch.ones(3, requires_grad=True)
y = rescale(x)
result = y, torch.autograd.grad(y.sum(), x)
