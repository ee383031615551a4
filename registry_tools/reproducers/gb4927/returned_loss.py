# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Returning a loss that `torch.autograd.grad` has already differentiated.

With `trace_autograd_ops` on, the call is traced, and it frees the autograd graph behind `loss`. A
returned tensor that requires grad needs that graph for the compiled backward, so Dynamo traces
again and breaks at the call.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True


@torch.compile(backend="eager")
def loss_and_gradient(weight):
    loss = (weight**2).sum()
    (gradient,) = torch.autograd.grad(loss, weight)
    return loss, gradient


result = loss_and_gradient(torch.ones(3, requires_grad=True))
