# /// script
# [tool.regtool]
# changes = "The loss that is returned no longer requires a gradient."
# ///
"""Detach the loss before returning it.

The caller gets its value but cannot call `backward` on it. If that is needed, pass
`retain_graph=True` to `torch.autograd.grad` instead.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True


@torch.compile(backend="eager")
def loss_and_gradient(weight):
    loss = (weight**2).sum()
    (gradient,) = torch.autograd.grad(loss, weight)
    return loss.detach(), gradient


result = loss_and_gradient(torch.ones(3, requires_grad=True))
