"""Scale the gradient with `detach` in place of a hook.

The value is unchanged, and only the attached half passes a gradient back. For a hook that does
more than scale, write a `torch.autograd.Function`.
"""

import torch


@torch.compile(backend="eager")
def total(x):
    hidden = x * 2
    hidden = hidden * 0.5 + hidden.detach() * 0.5
    return hidden.sum()


x = torch.ones(3, requires_grad=True)
total(x).backward()
result = x.grad
