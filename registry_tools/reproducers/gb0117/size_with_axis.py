"""Calling `size` with NumPy's keyword `axis`.

Dynamo works out methods such as `size` itself, and its version knows only the name `dim`. Eager
accepts `axis` as an alias, so this code is correct; arguments that are really wrong give the same
id.
"""

import torch


@torch.compile(backend="eager")
def row_mean(x):
    return x.sum(1) / x.size(axis=1)


result = row_mean(torch.ones(2, 3))
