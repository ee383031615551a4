"""Pass `retain_graph=True` to every call but the last.

The saved tensors stay in memory until the last call has run.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True


@torch.compile(backend="eager")
def task_gradients(weight):
    shared = weight.sin()
    (first,) = torch.autograd.grad(shared.sum(), weight, retain_graph=True)
    (second,) = torch.autograd.grad(shared.mean(), weight)
    return first, second


result = task_gradients(torch.ones(3, requires_grad=True))
