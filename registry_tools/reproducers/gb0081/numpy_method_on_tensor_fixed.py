"""Use the tensor's own method, `to`.

Unlike `astype`, it returns the same tensor when the dtype already matches; pass `copy=True` where
a copy matters.
"""

import torch


@torch.compile(backend="eager")
def to_percent(x):
    return (x * 100).to(torch.int64)


result = to_percent(torch.ones(3))
