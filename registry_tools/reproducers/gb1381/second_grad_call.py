# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Calling `torch.autograd.grad` twice on the same computation.

The first call frees the tensors saved for backward, so the second fails in eager too. With
`trace_autograd_ops` on, Dynamo notices the shared nodes while it traces.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True


@torch.compile(backend="eager")
def task_gradients(weight):
    shared = weight.sin()
    (first,) = torch.autograd.grad(shared.sum(), weight)
    (second,) = torch.autograd.grad(shared.mean(), weight)
    return first, second


result = task_gradients(torch.ones(3, requires_grad=True))
