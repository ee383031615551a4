# /// script
# dependencies = ["torch<2.11"]
# ///
"""Registering a gradient hook on a tensor that the compiled function made.

The forward graph's backward is generated as one piece, so there is no point in it at which Python
could be called. A hook on an input or an output sits outside that piece, and is no problem.
"""

import torch


@torch.compile(backend="eager")
def total(x):
    hidden = x * 2
    hidden.register_hook(lambda grad: grad * 0.5)
    return hidden.sum()


x = torch.ones(3, requires_grad=True)
total(x).backward()
result = x.grad
