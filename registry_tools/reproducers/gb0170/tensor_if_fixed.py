"""Compute both sides, and let `torch.where` pick.

Both sides now run at every call. It is safe where they have one shape, and neither can give NaN or
an infinity on the other's data, since that would reach the gradients. With a division, `log` or
`sqrt`, or where a side is expensive, use `torch.cond` instead.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    return torch.where(x.sum() > 0, x * 2, x - 1)


x = torch.ones(3, requires_grad=True)
y = rescale(x)
result = y, torch.autograd.grad(y.sum(), x)
