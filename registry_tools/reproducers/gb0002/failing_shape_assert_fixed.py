"""Pass an input whose size meets the assertion.

The condition becomes a guard, so the graph serves only sizes that meet it.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def pair_sums(x):
    assert x.shape[0] % 2 == 0, "expected an even length"
    return x.view(-1, 2).sum(dim=1)


result = pair_sums(torch.ones(6))
