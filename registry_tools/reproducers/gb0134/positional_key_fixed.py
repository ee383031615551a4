"""Pass the function as `key=`.

It must return something known while tracing, such as a rank, a dtype or a string.
"""

import itertools

import torch


@torch.compile(backend="eager")
def stack_by_rank(tensors):
    groups = itertools.groupby(tensors, key=lambda t: t.ndim)
    return [torch.stack(list(group)) for _, group in groups]


result = stack_by_rank([torch.ones(2), torch.zeros(2), torch.ones(2, 2)])
