"""Use `torch.while_loop`, and let the body capture the tensor.

Dynamo turns captured tensors into additional inputs by itself.
"""

import torch


@torch.compile(backend="eager")
def grow(x, rate):
    return torch.while_loop(lambda x: x.sum() < 20, lambda x: (x * rate,), (x,))


result = grow(torch.ones(3), torch.full((3,), 2.0))
