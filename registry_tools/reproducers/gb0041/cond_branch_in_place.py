"""Changing an operand in place inside a `torch.cond` branch.

While gradients are enabled, a branch may not write to its operands or to tensors that it captures,
whether or not they require a gradient. An `inplace=True` activation or a `+=` is enough.
"""

import torch


@torch.compile(backend="eager")
def normalize(x):
    return torch.cond(x.min() < 0, lambda x: x.relu_() / 2, lambda x: x / 2, (x,))


result = normalize(torch.tensor([-1.0, 2.0]))
