"""Convert the labels to a list before the call.

The groups become part of the graph, so a new pattern of labels compiles the function again.
"""

import itertools

import torch


@torch.compile(backend="eager")
def sum_runs(x, labels):
    runs = itertools.groupby(range(len(x)), key=lambda i: labels[i])
    return [x[list(run)].sum() for _, run in runs]


result = sum_runs(torch.arange(3.0), torch.tensor([0, 0, 1]).tolist())
