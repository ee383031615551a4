"""Compare the tensor, and let `torch.where` pick.

Both sides now run at every call. It is safe where neither can give NaN or an infinity on the
other's data; with a division, `log` or `sqrt`, use `torch.cond`.
"""

import torch


@torch.compile(backend="eager")
def shrink(x):
    x = torch.where(x.abs().max() > 1, x * 0.5, x)
    return x + 1


x = torch.arange(3.0, requires_grad=True)
y = shrink(x)
result = y, torch.autograd.grad(y.sum(), x)
