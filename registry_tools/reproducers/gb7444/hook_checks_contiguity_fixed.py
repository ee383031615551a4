"""Call `contiguous` without the test.

It returns the same tensor when that is already contiguous, so the test saved nothing.
"""

import torch


def halve(grad):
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
