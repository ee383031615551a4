"""Pass an input that satisfies the assertion.

A true assertion about rank or dtype is settled while tracing, and adds nothing to the graph.
"""

import torch


@torch.compile(backend="eager")
def pool(x):
    assert x.dim() == 2, "expected a batch"
    return x.mean(dim=1)


result = pool(torch.ones(1, 3))
