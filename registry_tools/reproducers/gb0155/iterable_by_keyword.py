"""Passing the iterable to `itertools.groupby` by keyword.

Python accepts `iterable=`, so this runs in eager. Dynamo's model of `groupby` knows `key` as its
only keyword.
"""

import itertools

import torch


@torch.compile(backend="eager")
def scale_by_run(x, labels):
    runs = itertools.groupby(iterable=labels)
    return [x * len(list(run)) for _, run in runs]


result = scale_by_run(torch.ones(3), ["conv", "conv", "pool"])
