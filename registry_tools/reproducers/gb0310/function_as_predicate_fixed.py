"""Pass the value of the test.

The predicate is then a tensor, and the branch is chosen each time the graph runs.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    return torch.cond(x.sum() > 0, lambda x: x * 2, lambda x: x - 1, (x,))


result = rescale(torch.ones(3))
