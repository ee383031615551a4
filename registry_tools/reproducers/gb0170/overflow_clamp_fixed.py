"""Compute the repair every time, and select it with `torch.where`.

It is safe for `clamp` and `nan_to_num`, whose gradients stay finite. It costs one more pass over
the tensor. `isinf` can miss the overflow, since Inductor computes half precision in float32.
"""

import torch


@torch.compile(backend="eager")
def block(hidden):
    hidden = hidden * 2
    overflows = (hidden.abs() > torch.finfo(hidden.dtype).max).any()
    hidden = torch.where(overflows, hidden.clamp(-60000, 60000), hidden)
    return hidden


x = torch.tensor([1.0, 40000.0], dtype=torch.float16, requires_grad=True)
y = block(x)
result = y, torch.autograd.grad(y.sum(), x)
