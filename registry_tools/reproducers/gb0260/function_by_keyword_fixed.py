"""Pass the function as the first positional argument.

Dynamo traces through the `partial`, so it adds nothing to the graph.
"""

import functools

import torch


@torch.compile(backend="eager")
def normalize(x):
    softmax = functools.partial(torch.softmax, dim=0)
    return softmax(x)


result = normalize(torch.ones(3))
