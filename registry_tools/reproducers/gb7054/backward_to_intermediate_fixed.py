"""Get the gradient from `torch.autograd.grad`.

It is returned, and nothing is added to `hidden.grad`. This still needs `trace_autograd_ops`.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True


@torch.compile(backend="eager")
def sensitivity(x):
    hidden = x * 2
    return torch.autograd.grad(hidden.square().sum(), hidden)[0]


result = sensitivity(torch.ones(3, requires_grad=True))
