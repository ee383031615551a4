"""Get the gradient from `torch.autograd.grad`.

As with `inputs`, no other tensor's `.grad` is touched. This still needs `trace_autograd_ops`.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True


@torch.compile(backend="eager")
def saliency(x):
    probe = x.detach().requires_grad_()
    return torch.autograd.grad(probe.square().sum(), probe)[0]


result = saliency(torch.ones(3))
