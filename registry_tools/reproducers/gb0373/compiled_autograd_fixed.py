"""Leave compiled autograd off.

`trace_autograd_ops` alone puts this gradient in the graph. Other backward passes that relied on
the flag are no longer captured by compiled autograd.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True


@torch.compile(backend="eager")
def force(position):
    (gradient,) = torch.autograd.grad((position**2).sum(), position)
    return -gradient


result = force(torch.ones(3, requires_grad=True))
