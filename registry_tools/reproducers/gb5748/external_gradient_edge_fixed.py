"""Pass the tensor instead of its edge.

The tensor has to be kept alive for this, which an edge does not require.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True


@torch.compile(backend="eager")
def gradient(x, target):
    return torch.autograd.grad(x.square().sum(), [target])[0]


x = torch.ones(3, requires_grad=True)
result = gradient(x, x)
