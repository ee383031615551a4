"""An `assert` on a dynamic size that the input does not meet.

With `dynamic=True` the size is symbolic, and Dynamo tests the condition on the size of the present
input. It is false, so eager raises `AssertionError` too.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def pair_sums(x):
    assert x.shape[0] % 2 == 0, "expected an even length"
    return x.view(-1, 2).sum(dim=1)


result = pair_sums(torch.ones(5))
