# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Testing `is_contiguous` in a gradient hook on an intermediate.

The hook is traced during the forward pass, when the gradient's strides are not yet known. `stride`
and `storage_offset` are refused there for the same reason.
"""

import torch


def halve(grad):
    if not grad.is_contiguous():
        grad = grad.contiguous()
    return grad * 0.5


@torch.compile(backend="eager")
def total(x):
    hidden = x * 2
    hidden.register_hook(halve)
    return hidden.sum()


x = torch.ones(3, requires_grad=True)
total(x).backward()
result = x.grad
