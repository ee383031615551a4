# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Differentiating through a tensor that was computed outside the compiled function.

The path from the loss to `weight` runs through the autograd history of `hidden`. Dynamo has no
guard on that history, which may differ at the next call, so it breaks even with
`trace_autograd_ops` on.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True


@torch.compile(backend="eager")
def weight_gradient(hidden, weight):
    return torch.autograd.grad(hidden.sum(), weight)


weight = torch.ones(3, requires_grad=True)
result = weight_gradient(weight.sin(), weight)
