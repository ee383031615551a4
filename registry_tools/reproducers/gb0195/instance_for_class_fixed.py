"""Use `isinstance`.

The test is settled while tracing, so each type of argument gets a graph of its own.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    return x * 2 if isinstance(x, torch.Tensor) else torch.tensor(x) * 2


result = double(torch.ones(3))
