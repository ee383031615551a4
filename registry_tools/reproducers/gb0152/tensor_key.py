# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Grouping by a tensor's value with `itertools.groupby`.

Dynamo forms the groups while tracing, when tensors have no values to compare. Indexing a tensor of
labels gives a tensor, not a number, even for one element.
"""

import itertools

import torch


@torch.compile(backend="eager")
def sum_runs(x, labels):
    runs = itertools.groupby(range(len(x)), key=lambda i: labels[i])
    return [x[list(run)].sum() for _, run in runs]


result = sum_runs(torch.arange(3.0), torch.tensor([0, 0, 1]))
