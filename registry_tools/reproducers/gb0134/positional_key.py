"""Passing the key function to `itertools.groupby` by position.

Python allows it, so this runs in eager, but Dynamo's model of `groupby` takes exactly one
positional argument.
"""

import itertools

import torch


@torch.compile(backend="eager")
def stack_by_rank(tensors):
    groups = itertools.groupby(tensors, lambda t: t.ndim)
    return [torch.stack(list(group)) for _, group in groups]


result = stack_by_rank([torch.ones(2), torch.zeros(2), torch.ones(2, 2)])
