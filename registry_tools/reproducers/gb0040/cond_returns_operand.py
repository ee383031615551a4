"""Returning an operand unchanged from a `torch.cond` branch.

Whether the output shares memory with the input would then depend on the data, which the compiler
cannot represent while gradients are enabled. A view such as `x[0]` counts too. People meet this
when one branch is meant to do nothing.
"""

import torch


@torch.compile(backend="eager")
def clip_norm(x):
    return torch.cond(x.norm() > 1, lambda x: x / x.norm(), lambda x: x, (x,))


result = clip_norm(torch.full((3,), 0.1))
