"""Put the operand in a tuple.

A list works as well. Both branches receive all the operands.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    return torch.cond(x.sum() > 0, lambda x: x * 2, lambda x: x - 1, (x,))


result = rescale(torch.ones(3))
