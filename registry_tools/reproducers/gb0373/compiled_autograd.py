# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Tracing `torch.autograd.grad` while compiled autograd is on.

`trace_autograd_ops` runs the autograd engine on fake tensors during tracing, and compiled autograd
would take that run over to compile it. Dynamo refuses the combination of these two flags.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True
torch._dynamo.config.compiled_autograd = True


@torch.compile(backend="eager")
def force(position):
    (gradient,) = torch.autograd.grad((position**2).sum(), position)
    return -gradient


result = force(torch.ones(3, requires_grad=True))
