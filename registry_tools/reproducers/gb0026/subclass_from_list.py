"""Building a tensor subclass from a list.

A subclass with no `__new__` of its own inherits the legacy `torch.Tensor` constructor, which
accepts sizes, lists or a tensor. Dynamo models only the form that wraps a single tensor.
"""

import torch


class Weights(torch.Tensor):
    pass


@torch.compile(backend="eager")
def weigh(x):
    return x * Weights([0.25, 0.5, 0.25])


result = weigh(torch.ones(3)).tolist()
