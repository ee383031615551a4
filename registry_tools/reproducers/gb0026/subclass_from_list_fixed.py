"""Make a plain tensor first, and wrap that.

`torch.tensor` infers the dtype from the values, whereas the legacy constructor always gives the
default float type.
"""

import torch


class Weights(torch.Tensor):
    pass


@torch.compile(backend="eager")
def weigh(x):
    return x * Weights(torch.tensor([0.25, 0.5, 0.25]))


result = weigh(torch.ones(3)).tolist()
